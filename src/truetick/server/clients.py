"""Who is calling, as far as the network can tell. HTTP and sockets ask in the same way."""

from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from truetick.server.settings import Settings


@lru_cache(maxsize=1024)
def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_trusted_proxy(settings: Settings, peer: str) -> bool:
    address = _parse(peer)
    return address is not None and any(address in network for network in settings.proxy_networks)


def client_address(settings: Settings, peer: str, forwarded_for: list[str]) -> str:
    """The nearest hop that is not one of our proxies. An IPv6 client is its whole /64."""
    hops = ",".join(forwarded_for).split(",") if forwarded_for else []
    while hops and is_trusted_proxy(settings, peer):
        peer = hops.pop()
    address = _parse(peer)
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False))
    return str(address or "unknown")


def origin_allowed(settings: Settings, origin: str | None, host: str) -> bool:
    """Only browsers send an origin, and only their pages need keeping apart."""
    return (
        origin is None
        or origin.partition("://")[2] == host
        or origin == (settings.public_url or "").rstrip("/")
        or origin in settings.allow_origins
        or "*" in settings.allow_origins
    )
