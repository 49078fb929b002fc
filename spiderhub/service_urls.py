"""The URLs of the database, Redis and the mail server, as people write them. A bad one raises `ValueError`."""

import re
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import environ
from redis.connection import parse_url

_TLS_PORTS = (465, 2465)
"""TLS from the first byte, whatever the scheme says."""
_STARTTLS_PORTS = (25, 587, 2525, 2587)
_DEFAULT_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}


def postgresql(url: str) -> dict[str, Any]:
    url = _escape_credentials(url)
    if urlsplit(url).scheme not in ("postgres", "postgresql"):
        raise ValueError(url)
    config: dict[str, Any] = environ.Env.db_url_config(url)
    config["HOST"] = unquote(config["HOST"])
    if not config["HOST"] and "/" in urlsplit(url).path[1:]:
        # A socket's folder, written as it is: postgres://user@/run/postgresql/name
        config["HOST"], _, config["NAME"] = f"/{config['NAME']}".rpartition("/")
    if not config["NAME"]:
        raise ValueError(url)
    return config


def redis(url: str) -> str:
    parse_url(url := _escape_credentials(url))
    return url


def email(url: str) -> dict[str, Any]:
    """Django's mail settings. A password is never sent without TLS."""
    parts = urlsplit(url := _escape_credentials(url))
    config: dict[str, Any] = environ.Env.email_url_config(url)
    if parts.scheme not in _DEFAULT_PORTS:
        return config
    if not parts.hostname or parts.path.strip("/"):
        raise ValueError(url)
    starttls = bool(config.get("EMAIL_USE_TLS")) or bool(parts.password)
    port = parts.port or _DEFAULT_PORTS[parts.scheme]
    tls = port in _TLS_PORTS or config.get("EMAIL_USE_SSL") or parts.scheme == "smtps"
    if tls and port in _STARTTLS_PORTS:
        tls, starttls = False, True
    return config | {"EMAIL_PORT": port, "EMAIL_USE_SSL": bool(tls), "EMAIL_USE_TLS": starttls and not tls}


def _escape_credentials(url: str) -> str:
    """A password is pasted with its / ? # and @ as they are, so all that comes before the last @ is taken for one."""
    scheme, _, rest = url.partition("://")
    # An @ after a plain path is in an option, as in /name?user=me@server.
    query = re.match(r"[^/?#]*/[^?#@]*(\?\w+=.*)", rest)
    end = rest.rfind("@", 0, query.start(1) if query else None)
    if end < 0:
        return url
    # Raises where a % that was meant as itself reads as an escape of no character.
    unquote(rest[:end], errors="strict")
    return f"{scheme}://{quote(rest[:end], safe=':%')}{rest[end:]}"
