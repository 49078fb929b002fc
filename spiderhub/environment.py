"""Reads settings from the environment. A malformed value stops start-up with one line that names it."""

import ipaddress
import os
import secrets
import tempfile
import zoneinfo
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from spiderhub.core.files import exclusive
from spiderhub.core.text import has_control

T = TypeVar("T")
Network = ipaddress.IPv4Network | ipaddress.IPv6Network

_SWITCH = {"on": True, "true": True, "yes": True, "1": True, "off": False, "false": False, "no": False, "0": False}


def read(name: str, parse: Callable[[str], T], default: T, expected: str) -> T:
    """The parsed value of a variable. The error leaves the value out, since it may hold a password."""
    if not (text := os.environ.get(name, "").strip()):
        return default
    try:
        return parse(text)
    except (ValueError, LookupError, OSError, ImproperlyConfigured):
        raise ImproperlyConfigured(f"{name} must be {expected}.") from None


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    return read(name, lambda value: _SWITCH[value.lower()], default, '"on" or "off"')


def count(value: str) -> int:
    if (number := int(value)) < 0:
        raise ValueError(value)
    return number


def line(longest: int) -> Callable[[str], str]:
    """A parser of text for a title or a mail's subject, where a line break would be an error much later."""

    def parse(value: str) -> str:
        if len(value) > longest or len(value.splitlines()) > 1 or has_control(value):
            raise ValueError(value)
        return value

    return parse


def time_zone(value: str) -> str:
    names = {name.lower(): name for name in zoneinfo.available_timezones()}
    return names[value.lower()]


def origin(value: str) -> str:
    """The origin as a browser spells it: in lower case, with no default port and no slash."""
    parts = urlsplit(value)
    default_port = {"http": 80, "https": 443}[parts.scheme]
    if not parts.hostname or " " in value or parts.username or parts.path.strip("/") or parts.query or parts.fragment:
        raise ValueError(value)
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
    return f"{parts.scheme}://{host}" + ("" if parts.port in (None, default_port) else f":{parts.port}")


def origins(value: str) -> list[str]:
    return [origin(part) for part in value.replace(",", " ").split()]


def networks(value: str) -> list[Network]:
    return [ipaddress.ip_network(part, strict=False) for part in value.replace(",", " ").split()]


def writable_folder(path: Path) -> Path:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        raise ImproperlyConfigured(f"SPIDERHUB_DATA must be a writable folder: {path}: {error.strerror}.") from None
    return path


def stored_secret(path: Path) -> str:
    """The secret in `path`, made on first use. Processes that start together all get the same one."""
    with exclusive(path.with_suffix(".lock")):
        if not (path.exists() and path.stat().st_size):
            path.touch(mode=0o600)
            # Synced, since a power cut could otherwise leave half a key.
            with path.open("w") as file:
                file.write(secrets.token_urlsafe(50))
                file.flush()
                os.fsync(file.fileno())
        return path.read_text().strip()
