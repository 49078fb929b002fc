"""Rate limits. They are counted in Redis where there is one, and in this process otherwise or while it is down."""

import ipaddress
import math
import time
from dataclasses import dataclass
from functools import cache
from hashlib import sha256

from django.conf import settings
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from limits import parse
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError

from spiderhub.core import metrics
from spiderhub.core.errors import Refused

MAX_LOCAL_KEYS = 50_000
REDIS_RETRY_SECONDS = 5

_memory = MemoryStorage()
_redis_down_until = 0.0


@dataclass(frozen=True)
class Limit:
    name: str
    rate: str
    what: str | Promise

    def spend(self, who: object) -> None:
        """Count one use by `who`: an address, a name or a player's id. Raises `too_fast` past the limit."""
        if not settings.RATE_LIMITS:
            return
        if (seconds := self._wait(sha256(ascii(who).encode()).hexdigest()[:24])) is not None:
            metrics.LIMITED.labels(self.name).inc()
            raise Refused("too_fast", limit=self.name, what=self.what, seconds=seconds, minutes=math.ceil(seconds / 60))

    def _wait(self, key: str) -> int | None:
        global _redis_down_until
        if settings.REDIS_URL and time.monotonic() >= _redis_down_until:
            try:
                return self._hit(_redis(settings.REDIS_URL), key)
            except RedisError:
                _redis_down_until = time.monotonic() + REDIS_RETRY_SECONDS
        if len(_memory.storage) >= MAX_LOCAL_KEYS:
            forget()
        return self._hit(_memory, key)

    def _hit(self, storage: MemoryStorage | RedisStorage, key: str) -> int | None:
        limiter, rate = FixedWindowRateLimiter(storage), parse(self.rate)
        if limiter.hit(rate, self.name, key):
            return None
        return max(1, math.ceil(limiter.get_window_stats(rate, self.name, key).reset_time - time.time()))


@cache
def _redis(url: str) -> RedisStorage:
    return RedisStorage(url, key_prefix="spiderhub", socket_timeout=0.5, socket_connect_timeout=0.5)


def forget() -> None:
    """Drop the counts kept in this process."""
    _memory.reset()


def network_of(address: str) -> str:
    """What an address is limited as. One IPv6 customer has a whole /64."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return address


# By address. A school or a mobile carrier shares one, so these are generous.
NEW_GUESTS = Limit("new_guests", "600/hour", _("new guests"))
NEW_SEEDS = Limit("new_seeds", "120/hour", _("new seeds"))
NEW_DEALS = Limit("new_deals", "1800/hour", _("new deals"))
LOGINS = Limit("logins", "120/10 minutes", _("attempts to log in"))
REGISTRATIONS = Limit("registrations", "100/hour", _("registrations"))
RESETS = Limit("resets", "20/hour", _("password resets"))
REVIEWS = Limit("reviews", "60/hour", _("reviews"))
REPLAYS = Limit("replays", "600/10 minutes", _("replays"))

# By the name or the email address that is asked for.
LOGINS_BY_NAME = Limit("logins_by_name", "10/10 minutes", _("attempts to log in"))
RESETS_BY_EMAIL = Limit("resets_by_email", "3/hour", _("password resets"))

# By player.
GAMES = Limit("games", "600/hour", _("games"))
CHALLENGES = Limit("challenges", "60/hour", _("challenges"))
ACCOUNT_CHANGES = Limit("account_changes", "30/hour", _("changes to your account"))


class Bucket:
    """A rate for one socket, counted with no I/O: `per_second` on average, in bursts of `burst`."""

    __slots__ = ("_at", "_burst", "_left", "_on", "_per_second")

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst, self._on = per_second, burst, settings.RATE_LIMITS
        self._left, self._at = float(burst), time.monotonic()

    def take(self) -> bool:
        if not self._on:
            return True
        now = time.monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._per_second), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
