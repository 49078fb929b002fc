"""What a proxy in front says about a connection, and when it is believed."""

import ipaddress
from typing import Any

from django.conf import settings


def with_client_address(scope: dict[str, Any]) -> dict[str, Any]:
    """An ASGI scope with the client's own address and scheme."""
    peer = (scope.get("client") or [""])[0]
    changes: dict[str, Any] = {"client": [client_address(peer, _header(scope, b"x-forwarded-for")), 0]}
    # Daphne speaks no TLS here, so an https site has a proxy in front. A client gains nothing by claiming http.
    if scope["type"] == "http" and settings.PUBLIC_URL.startswith("https:"):
        changes["scheme"] = "http" if _header(scope, b"x-forwarded-proto") == "http" else "https"
    return scope | changes


def client_address(peer: str, forwarded_for: str) -> str:
    if not is_trusted(peer):
        return peer
    # Each proxy appends the address that it heard from. Whatever comes before our own is the client's say-so.
    hops = [hop.strip() for hop in forwarded_for.split(",") if hop.strip()]
    return next((hop for hop in reversed(hops) if not is_trusted(hop)), (hops or [peer])[0])


def _header(scope: dict[str, Any], wanted: bytes) -> str:
    return ",".join(value.decode("latin-1") for name, value in scope["headers"] if name == wanted)


def is_trusted(address: str) -> bool:
    if not settings.TRUSTED_PROXIES:
        return False
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return False
    return any((getattr(parsed, "ipv4_mapped", None) or parsed) in network for network in settings.TRUSTED_PROXIES)
