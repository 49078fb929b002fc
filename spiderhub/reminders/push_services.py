"""Which hosts the server may call. An endpoint comes from a player, so nothing else may be reached through one."""

import re

from django.conf import settings

LONGEST_ENDPOINT = 2000

_LABELS = r"(?:[a-z0-9-]{1,63}\.)+"
# The slash ends the host for every parser of URLs, and nothing before it can be a user, a port or an escape.
_KNOWN = {
    "Google": re.compile(r"https://fcm\.googleapis\.com/"),
    "Mozilla": re.compile(r"https://updates\.push\.services\.mozilla\.com/"),
    "Apple": re.compile(rf"https://{_LABELS}push\.apple\.com/"),
    "Microsoft": re.compile(rf"https://{_LABELS}notify\.windows\.com/"),
}
_PLAIN = re.compile(rf"[!-~]{{1,{LONGEST_ENDPOINT}}}")


def service_of(endpoint: str) -> str | None:
    """The name of the endpoint's push service, which is safe to log, or None if it is not allowed."""
    if not _PLAIN.fullmatch(endpoint):
        return None
    known = [name for name, start in _KNOWN.items() if start.match(endpoint)]
    listed = [origin for origin in settings.PUSH_ORIGINS if endpoint.startswith(f"{origin}/")]
    return next(iter(known + listed), None)
