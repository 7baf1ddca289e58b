"""What an operator can set. `truetick serve` fills it from flags and the environment."""

import ipaddress
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from truetick.server.errors import SetupError

GOOGLE = "https://accounts.google.com"
ADSENSE_SCRIPT = "https://pagead2.googlesyndication.com/pagead/js/adsbygoogle.js"


@dataclass(frozen=True)
class Settings:
    """Raises SetupError, naming the flag, for a value or a combination that cannot work."""

    games: tuple[str, ...] = ()
    data: Path = Path("truetick-data")
    host: str = "127.0.0.1"
    port: int = 8000
    https: bool = False
    database: str | None = field(default=None, repr=False)
    redis: str | None = field(default=None, repr=False)
    workers: int = 1
    verifiers: int = 2
    verify_seconds: float = 5.0
    public_url: str | None = None
    allow_origins: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    rate_limit_scale: float = 1.0
    max_rooms: int = 2000
    max_sockets: int = 20_000
    checkpoint_seconds: float = 10.0
    seat_hold_seconds: float = 60.0
    oidc_issuer: str = GOOGLE
    oidc_name: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: str | None = field(default=None, repr=False)
    adsense_client: str | None = None
    adsense_slot: str | None = None
    adsense_test: bool = False
    adsense_script: str = ADSENSE_SCRIPT
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    json_logs: bool = False
    access_log: bool = False

    def __post_init__(self) -> None:
        _require(0 <= self.port <= 65535, "--port must be from 0 to 65535")
        _require(1 <= self.workers <= 256, "--workers must be from 1 to 256")
        _require(
            self.workers == 1 or bool(self.redis),
            "--workers needs --redis, through which the workers share rooms, chat and limits",
        )
        _require(1 <= self.verifiers <= 256, "--verifiers must be from 1 to 256")
        _require(0 < self.verify_seconds <= 600, "--verify-seconds must be above 0, up to 600")
        _require(0 < self.rate_limit_scale <= 1e9, "--rate-limit-scale must be above 0")
        _require(self.max_rooms >= 1, "--max-rooms must be at least 1")
        _require(self.max_sockets >= 1, "--max-sockets must be at least 1")
        _require(self.checkpoint_seconds > 0, "--checkpoint-seconds must be above 0")
        _require(self.seat_hold_seconds >= 0, "--seat-hold-seconds cannot be negative")
        _require(
            self.metrics_port is None or 1 <= self.metrics_port <= 65536 - self.workers,
            "--metrics-port must be from 1 to 65535",
        )
        _match(self.redis, r"(rediss?|unix)://.+", "--redis", "redis://localhost:6379")
        _match(self.public_url, r"https?://[^/?#\s]+/?", "--public-url", "https://games.example")
        _match(self.oidc_issuer, r"https?://\S+", "--oidc-issuer", GOOGLE)
        _match(self.adsense_client, r"ca-pub-\d+", "--adsense-client", "ca-pub-1234567890123456")
        _match(self.adsense_slot, r"\d+", "--adsense-slot", "1234567890")
        for origin in self.allow_origins:
            pattern = r"\*|[a-z][a-z0-9+.-]*://[^/?#\sA-Z]+|(?!https?:)[a-z][a-z0-9+.-]*://"
            _match(origin, pattern, "--allow-origin", "https://games.example, with no path")
        _require(
            bool(self.oidc_client_id) == bool(self.oidc_client_secret),
            "Sign-in needs both --oidc-client-id and TRUETICK_OIDC_CLIENT_SECRET",
        )
        _require(
            bool(self.adsense_client) or not self.adsense_slot,
            "--adsense-slot needs --adsense-client",
        )
        try:
            self.proxy_networks  # noqa: B018
        except ValueError as error:
            raise SetupError(f"--trusted-proxy: {error}") from None

    @cached_property
    def proxy_networks(self) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
        return [ipaddress.ip_network(proxy, strict=False) for proxy in self.trusted_proxies]

    @property
    def provider_name(self) -> str:
        """What the sign-in button calls the OpenID provider."""
        default = "Google" if self.oidc_issuer == GOOGLE else urlsplit(self.oidc_issuer).hostname
        return self.oidc_name or default or "OpenID"


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise SetupError(message)


def _match(value: str | None, pattern: str, flag: str, example: str) -> None:
    # The value stays out of the message, since a URL may hold a password.
    _require(
        value is None or bool(re.fullmatch(pattern, value)), f"{flag} must look like {example}"
    )
