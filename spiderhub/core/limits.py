"""Rate limits. They are counted in Redis where there is one, and in this process otherwise or while it is down."""

import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from limits import RateLimitItem, parse
from limits.storage import RedisStorage
from redis import RedisError

from spiderhub.core import askers, metrics
from spiderhub.core.askers import Asker
from spiderhub.core.errors import Refused

T = TypeVar("T")

MAX_LOCAL_KEYS = 10_000
"""For each limit, so that a flood of one kind costs no other its counts."""
REDIS_RETRY_SECONDS = 5


class _Window(NamedTuple):
    uses: int
    ends: float


class _LocalCounts:
    """Fixed windows, as Redis keeps them. When it is full, those that have ended and the least used make room."""

    def __init__(self) -> None:
        self.windows: dict[str, _Window] = {}
        self._lock = threading.Lock()

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        now = time.time()
        with self._lock:
            if key not in self.windows and len(self.windows) >= MAX_LOCAL_KEYS:
                live = sorted((item for item in self.windows.items() if item[1].ends > now), key=lambda item: item[1])
                self.windows = dict(live[-MAX_LOCAL_KEYS * 9 // 10 :])
            uses, ends = self.windows.get(key, (0, now))
            window = _Window(uses + amount, ends) if ends > now else _Window(max(0, amount), now + expiry)
            self.windows[key] = window
        return window.uses

    def get_expiry(self, key: str) -> float:
        return self.windows.get(key, _Window(0, 0)).ends


_local: defaultdict[str, _LocalCounts] = defaultdict(_LocalCounts)
_redis_down_until = 0.0
_refunds: ContextVar[list[Callable[[], object]]] = ContextVar("refunds")
_parse = cache(parse)


@dataclass(frozen=True)
class Limit:
    """`who` is an address, a name, a player's id, or an `Asker`, who is counted by address. None is the
    request's own asker.

    `reserved` is what a player may use even when others have used up their address's `rate`.
    """

    name: str
    rate: str
    what: str | Promise
    reserved: str = ""

    def spend(self, who: object = None) -> None:
        """Count one use, or raise `too_fast`. It is given back if the request is then told to come again later."""
        who = askers.current() if who is None else who
        if self._has_room(who, adding=1):
            _refunds.get([]).append(partial(self.count, who, -1))
        else:
            self.count(who, -1)
            raise self._refusal(who)

    def check(self, who: object = None) -> None:
        """Raise `too_fast` if no use is left. With `count`, this is for work that can outlast its request."""
        if not self._has_room(who, adding=0):
            raise self._refusal(who)

    def count(self, who: object = None, uses: int = 1) -> None:
        self._has_room(who, adding=uses)

    def _has_room(self, who: object, *, adding: int) -> bool:
        """Whether there was room for one more, before `adding`."""
        if not settings.RATE_LIMITS:
            return True

        def add(counts: _LocalCounts | RedisStorage) -> list[bool]:
            return [counts.incr(key, rate.get_expiry(), adding) - adding < rate.amount for key, rate in self._keys(who)]

        return any(self._with_counts(add))

    def _refusal(self, who: object) -> Refused:
        ends = self._with_counts(lambda counts: min(counts.get_expiry(key) for key, _rate in self._keys(who)))
        seconds = max(1, math.ceil(ends - time.time()))
        metrics.LIMITED.labels(self.name).inc()
        return Refused("too_fast", limit=self.name, what=self.what, seconds=seconds, minutes=math.ceil(seconds / 60))

    def _keys(self, who: object) -> list[tuple[str, RateLimitItem]]:
        who = askers.current() if who is None else who
        counted = [(who.address if isinstance(who, Asker) else who, _parse(self.rate))]
        if isinstance(who, Asker) and who.player and self.reserved:
            counted.append((who.player, _parse(self.reserved)))
        return [(rate.key_for(self.name, _digest(one)), rate) for one, rate in counted]

    def _with_counts(self, use: Callable[[_LocalCounts | RedisStorage], T]) -> T:
        global _redis_down_until
        if settings.REDIS_URL and time.monotonic() >= _redis_down_until:
            try:
                return use(_redis(settings.REDIS_URL))
            except RedisError:
                _redis_down_until = time.monotonic() + REDIS_RETRY_SECONDS
        return use(_local[self.name])


def _digest(who: object) -> str:
    """Keyed, since there are so few addresses that a plain hash of one can be undone by trying them all."""
    return salted_hmac(__name__, ascii(who), algorithm="sha256").hexdigest()[:24]


@cache
def _redis(url: str) -> RedisStorage:
    return RedisStorage(url, key_prefix="spiderhub", socket_timeout=0.5, socket_connect_timeout=0.5)


def refund_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A request that is told to come again later costs nothing."""

    def middleware(request: HttpRequest) -> HttpResponse:
        refunds: list[Callable[[], object]] = []
        token = _refunds.set(refunds)
        response = get_response(request)
        _refunds.reset(token)
        if response.status_code in (429, 503):
            for refund in refunds:
                refund()
        return response

    return middleware


def forget() -> None:
    """Drop the counts kept in this process."""
    _local.clear()


# By address. A school or a mobile carrier shares one, so these are generous.
NEW_GUESTS = Limit("new_guests", "600/hour", _("new guests"))
NEW_SEEDS = Limit("new_seeds", "120/hour", _("new seeds"), reserved="20/hour")
NEW_DEALS = Limit("new_deals", "1800/hour", _("new deals"), reserved="60/hour")
LOGINS = Limit("logins", "120/10 minutes", _("attempts to log in"))
REGISTRATIONS = Limit("registrations", "100/hour", _("registrations"))
RESETS = Limit("resets", "20/hour", _("password resets"))
REVIEWS = Limit("reviews", "60/hour", _("reviews"), reserved="20/hour")
LESSONS = Limit("lessons", "120/hour", _("reviews"), reserved="40/hour")
REPORTS = Limit("reports", "20/hour", _("reports"), reserved="5/hour")
REPLAYS = Limit("replays", "600/10 minutes", _("replays"), reserved="60/10 minutes")
CASUAL_HINTS = Limit("casual_hints", "6000/10 minutes", _("hints"), reserved="300/10 minutes")
RESCUES = Limit("rescues", "300/10 minutes", _("hints"), reserved="20/10 minutes")
PICTURES = Limit("pictures", "600/10 minutes", _("pictures"), reserved="20/10 minutes")
CASUAL_GAMES = Limit("casual_games", "2000000/hour", _("games"), reserved="200000/hour")
"""Counted in actions, since a long log is more work."""

# By the name or the email address that is asked for.
LOGINS_BY_NAME = Limit("logins_by_name", "10/10 minutes", _("attempts to log in"))
RESETS_BY_EMAIL = Limit("resets_by_email", "3/hour", _("password resets"))

# By player.
GAMES = Limit("games", "600/hour", _("games"))
CHALLENGES = Limit("challenges", "60/hour", _("challenges"))
MATCHES = Limit("matches", "120/hour", _("matches"))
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

    def give_back(self) -> None:
        self._left += 1
