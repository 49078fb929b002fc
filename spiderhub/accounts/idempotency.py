"""Records of POSTs that have an idempotency key, by which each has its effect once. `repeats.py` is the middleware.

A record is made before the view runs, and gets the reply afterwards. A server can die between the two, and the view
then runs again. Most views can: a second join finds the seat. One that would make a second thing does it in `once`.

A view is not one transaction, since it may hash a password or wait for a deal. A record holds only keyed hashes, and
its reply is encrypted with a key derived from the request.
"""

from base64 import urlsafe_b64encode
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar

import msgspec
from cryptography.fernet import Fernet
from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from spiderhub.accounts import new_guests
from spiderhub.accounts.fingerprints import Fingerprint
from spiderhub.accounts.models import IdempotencyRecord, NewGuest, Player
from spiderhub.core.errors import Refused

M = TypeVar("M", bound=Model | None)

LIFETIME = timedelta(days=1)
LEASE = timedelta(seconds=5)
"""How long a copy waits for the first request's reply, before it assumes that the first one's server has died."""

FORGOTTEN_AT_ONCE = 500

CLAIM = "spiderhub.idempotency"
"""In `request.META`: the request's `Claim`, if it has one."""


class Reply(msgspec.Struct):
    status: int
    headers: dict[str, str]
    body: bytes
    cookies: list[tuple[str, str, dict[str, Any]]]

    def set_cookies(self, response: HttpResponse) -> None:
        for name, value, attributes in self.cookies:
            response.cookies[name] = value
            response.cookies[name].update(attributes)


@dataclass
class Claim:
    """A request's hold on its record."""

    record_id: int
    fingerprint: Fingerprint
    same_cookies: bool
    """Cookies sign a browser in, so they are stored and sent again only for the one that first asked."""
    reply: Reply | None = None
    """The earlier request's, if it was answered."""

    @property
    def record(self) -> QuerySet[IdempotencyRecord]:
        return IdempotencyRecord.objects.filter(pk=self.record_id)


def claim(fingerprint: Fingerprint, player: Player | None) -> Claim | None:
    """Take the request's record, or its stored reply. None while a copy of the request holds it."""
    now = timezone.now()
    # Logging in ends the session that asked, so a request is also known by the cookies that it came with.
    askers = {"player": player, "cookies": fingerprint.cookies}
    known = (Q(player=player) if player else Q()) | (Q(cookies=fingerprint.cookies) if fingerprint.cookies else Q())
    record = IdempotencyRecord.objects.filter(known, request=fingerprint.request).first()
    if record and record.made_at <= now - LIFETIME:
        record.delete()
        return claim(fingerprint, player)
    if not record:
        try:
            with transaction.atomic():
                record = IdempotencyRecord.objects.create(request=fingerprint.request, leased_at=now, **askers)
        except IntegrityError:
            return None
        return Claim(record.pk, fingerprint, same_cookies=bool(record.cookies))
    held = Claim(record.pk, fingerprint, same_cookies=bool(record.cookies) and record.cookies == fingerprint.cookies)
    if record.reply:
        held.reply = msgspec.msgpack.decode(_cipher(fingerprint).decrypt(record.reply), type=Reply)
        return held
    if record.leased_at and abs(now - record.leased_at) < LEASE:
        return None
    return held if held.record.filter(leased_at=record.leased_at, reply="").update(leased_at=now) else None


def store(held: Claim, response: HttpResponse) -> None:
    """A refusal or a failure is not stored, so the request can be tried again at once."""
    unanswered = held.record.filter(reply="")
    if response.status_code >= 400 or response.streaming:
        unanswered.update(leased_at=None)
        return
    cookies = [(name, each.value, dict(each)) for name, each in response.cookies.items() if held.same_cookies]
    reply = Reply(response.status_code, dict(response.items()), response.content, cookies)
    unanswered.update(reply=_cipher(held.fingerprint).encrypt(msgspec.msgpack.encode(reply)).decode())


def _cipher(fingerprint: Fingerprint) -> Fernet:
    return Fernet(urlsafe_b64encode(fingerprint.secret))


def hand_over(request: HttpRequest, guest: Player) -> None:
    """Make a visitor's record their new guest's. From now on `new_guests` alone decides who is that guest."""
    if not (held := request.META.get(CLAIM)):
        return
    held.same_cookies = False
    if theirs := IdempotencyRecord.objects.filter(request=held.fingerprint.request, player=guest).first():
        held.record.exclude(pk=theirs.pk).delete()
        held.record_id = theirs.pk
    else:
        held.record.update(player=guest, cookies=None)


def made_before(request: HttpRequest) -> Any:
    """The row that `once` gave an earlier copy of this request, or None."""
    held = request.META.get(CLAIM)
    if not (made := held and held.record.values_list("made", flat=True).first()):
        return None
    label, _, pk = made.partition(" ")
    if row := apps.get_model(label)._default_manager.filter(pk=pk).first():
        return row
    raise Refused("not_found")


def once(request: HttpRequest, make: Callable[[], M]) -> M:
    """The row that `make` gives, noted in the same transaction, or the one that an earlier copy of the request got."""
    if not (held := request.META.get(CLAIM)):
        return make()
    with transaction.atomic():
        if earlier := made_before(request):
            return earlier  # type: ignore[no-any-return]
        if (row := make()) is None:
            return row
        # The record is locked last, so a copy that is running too finds out only here.
        is_first = held.record.filter(made="").update(made=f"{row._meta.label} {row.pk}")
        if is_first or not (earlier := made_before(request)):
            return row
        transaction.set_rollback(True)
    return earlier  # type: ignore[no-any-return]


def forget_next() -> bool:
    """Delete a batch of the records that have expired, and say whether there were any."""
    deleted = 0
    for model, lifetime in ((IdempotencyRecord, LIFETIME), (NewGuest, new_guests.WINDOW)):
        old: QuerySet[Any] = model.objects.filter(made_at__lte=timezone.now() - lifetime)
        deleted += old.filter(pk__in=old.values("pk")[:FORGOTTEN_AT_ONCE]).delete()[0]
    return deleted > 0
