"""The challenges that pages list for a player. Each comes with `filled`, and what lists show of its deal and host."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q
from django.db.models.lookups import IsNull
from django.http import HttpRequest
from django.utils import timezone

from spiderhub.accounts.models import Player
from spiderhub.challenges import results, verdicts
from spiderhub.challenges.hosting import MAX_HOURS
from spiderhub.challenges.models import Challenge, Invitation, Kind, Seat
from spiderhub.core.expressions import NOW, CountOf
from spiderhub.play.models import Game
from spiderhub.realtime.pages import Live

INBOX_SIZE = 30
CLOSED_STAY = timedelta(days=3)
"""How long after its close a challenge is still news: as an invitation that was missed, or on the home page."""
_LONGEST_OPEN = timedelta(hours=MAX_HOURS, days=1)
"""A race is open for a little longer than its lobby."""

_SHOWN = [
    *(f"challenge__{field.name}" for field in Challenge._meta.fields),
    *(f"challenge__deal__{name}" for name in ("suits", "day", "private", "casual", "closes_at", "closed_at")),
    *(f"challenge__host__{name}" for name in ("username", "is_active")),
]
_SAME_CHALLENGE = Q(challenge=OuterRef("challenge"))
_SAME_PLAYER = Q(player=OuterRef("player"))
_IS_SEATED = Exists(Seat.objects.filter(_SAME_CHALLENGE, _SAME_PLAYER))
_FILLED = CountOf(Seat.objects.filter(_SAME_CHALLENGE))
_IS_THE_ENTRY = Q(pk=OuterRef("game")) | Q(IsNull(OuterRef("game"), True), ranked=True)

SEATS = (
    Seat.objects.select_related("challenge__deal", "challenge__host")
    .only("player", *_SHOWN)
    .annotate(
        filled=_FILLED,
        played=Exists(Game.objects.ended(NOW).filter(_SAME_PLAYER, _IS_THE_ENTRY, deal=OuterRef("challenge__deal"))),
        ended=results.ENDED,
        declined=Exists(Invitation.objects.filter(_SAME_CHALLENGE, ~_IS_SEATED, declined=True)),
    )
    .order_by("-challenge__created_at")
)
"""`played` says that the seat's entry has ended, and `declined` that someone said no and has not come after all."""

_PLAYED = SEATS.filter(challenge__kind=Kind.FRIENDS, played=True).values("pk")
_UNANSWERED = (
    Invitation.objects.filter(~_IS_SEATED)
    .select_related("challenge__deal", "challenge__host")
    .only("declined", *_SHOWN)
    .annotate(filled=_FILLED)
    .order_by("declined", F("challenge__finished_at").desc(nulls_first=True), "-challenge__created_at")
)
_NOT_DECLINED = Invitation.objects.filter(~_IS_SEATED, declined=False, challenge__closes_at__gt=NOW - CLOSED_STAY)


class Received(NamedTuple):
    """The challenges that a player is invited to and has no seat in, newest first."""

    waiting: list[Challenge]
    missed: list[Challenge]
    declined: list[Challenge]
    """Those that could still be joined."""


def challenges_of(seats: Iterable[Any], *more: str) -> list[Any]:
    """The challenges of some of `SEATS`, each marked `seated` and given its seat's annotations."""
    found = []
    for seat in seats:
        found.append(seat.challenge)
        seat.challenge.seated, seat.challenge.verdict = True, None
        for name in ("player_id", "filled", "played", "ended", "declined", *more):
            setattr(seat.challenge, name, getattr(seat, name))
    return found


def _with_verdict(challenge: Any) -> Any:
    """For one from `challenges_of` that a page will show as played."""
    rows = results.ended_from(challenge, challenge.ended) if challenge.played and challenge.ended else []
    challenge.verdict = verdicts.of(rows, challenge.player_id, final=bool(challenge.finished_at))
    return challenge


def recent_among_friends() -> Q:
    """For a query of seats: those in friends' challenges that are open, or closed within `CLOSED_STAY`."""
    since = timezone.now() - CLOSED_STAY
    # Filter on the seat's time, or the database reads every challenge that the player was ever in.
    return Q(taken_at__gt=since - _LONGEST_OPEN, challenge__kind=Kind.FRIENDS, challenge__closes_at__gt=since)


def may_be_seated(player: OuterRef) -> Exists:
    """For a query that a page makes anyway. If it is false, the player has no recent seat of any kind."""
    return Exists(Seat.objects.filter(player=player, taken_at__gt=NOW - (CLOSED_STAY + _LONGEST_OPEN)))


def seated(player: Player) -> list[Any]:
    """The player's recent challenges among friends, newest first."""
    return challenges_of(SEATS.filter(recent_among_friends(), player=player))


def played(player: Player, most: int) -> list[Challenge]:
    """Challenges of any age in which this player's game has ended, newest first."""
    # Chosen in a subquery, or SQLite would list the results of every challenge before it kept the newest.
    return list(map(_with_verdict, challenges_of(SEATS.filter(pk__in=_PLAYED.filter(player=player)[:most]))))


def last_played(recent: Iterable[Any]) -> Challenge | None:
    """The newest that has a verdict for the player, or may yet. `recent` is as `seated` gives it."""
    judged = map(_with_verdict, recent)
    return next((each for each in judged if each.verdict and (each.verdict.rivals or each.is_open)), None)


def inbox(recent: Iterable[Any], invited: Received) -> list[Challenge]:
    """Open challenges that wait for a player, newest first. `recent` is as `seated` gives it."""
    waiting = [each for each in recent if each.is_open and not each.played] + invited.waiting
    return _newest_first(waiting)[:INBOX_SIZE]


def is_invited(player: Player | OuterRef) -> Exists:
    """For a query that a page makes anyway. If it is false, the page calls `note_uninvited`, and saves a query."""
    return Exists(_NOT_DECLINED.filter(player=player))


def note_uninvited(request: HttpRequest) -> None:
    """For a page that shows no invitation that was declined."""
    memo: Any = request
    memo._invitations = Received([], [], [])


def received(request: HttpRequest) -> Received:
    """For the request's player. One query, which a view and the navigation share."""
    memo: Any = request
    if not hasattr(memo, "_invitations"):
        found = Received([], [], [])
        recent = _UNANSWERED.filter(player=request.user.pk, challenge__closes_at__gt=timezone.now() - CLOSED_STAY)
        for invitation in recent[: 3 * INBOX_SIZE]:
            challenge: Any = invitation.challenge
            challenge.filled, challenge.seated = invitation.filled, False
            open_to_them = challenge.takes_players and challenge.filled < challenge.seats
            if not invitation.declined:
                (found.waiting if open_to_them else found.missed).append(challenge)
            elif open_to_them:
                found.declined.append(challenge)
        memo._invitations = Received._make(_newest_first(each)[:INBOX_SIZE] for each in found)
    return memo._invitations  # type: ignore[no-any-return]


def changes_to(challenges: list[Challenge]) -> Live:
    """For a page that lists them."""
    return Live(
        [each.topic for each in challenges],
        {moment for each in challenges for moment in (each.entry_closes_at, each.closes_at)},
    )


def _newest_first(challenges: list[Challenge]) -> list[Challenge]:
    return sorted(challenges, key=lambda challenge: challenge.created_at, reverse=True)
