"""A certificate for `--https`. Phones give motion sensors only to pages that have one."""

import datetime
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import ifaddr
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

LIFETIME = datetime.timedelta(days=365)
RENEW_WHEN_LEFT = datetime.timedelta(days=30)


def local_certificate(folder: Path, hosts: list[str]) -> Path:
    """A self-signed certificate and its key, in one file.

    It is kept for as long as it fits, so that a phone's owner accepts it only once.
    """
    file = folder / "local-certificate.pem"
    names = [_name(host) for host in dict.fromkeys(["localhost", "127.0.0.1", *hosts])]
    now = datetime.datetime.now(datetime.UTC)
    with suppress(FileNotFoundError, ValueError):
        old = x509.load_pem_x509_certificate(file.read_bytes())
        covered = old.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if set(names) <= set(covered) and old.not_valid_after_utc > now + RENEW_WHEN_LEFT:
            return file

    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Truetick (local)")])
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - datetime.timedelta(days=1))
        .not_valid_after(now + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.touch(mode=0o600)
    file.write_bytes(certificate.public_bytes(pem) + secret)
    return file


def _name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def network_address() -> str | None:
    """This machine's IPv4 address on its local network, read from its interfaces."""
    found = [
        ip_address(str(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Home networks are mostly 192.168 or 10, and container bridges mostly 172.
    return min(
        usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")), default=None
    )
