"""Removes guests who never played, and sessions that have expired, a little at a time."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from spiderhub.accounts.models import Player
from spiderhub.challenges.models import Seat
from spiderhub.clubs.models import Member
from spiderhub.core import locks
from spiderhub.play.models import WITH_A_MOVE, Game
from spiderhub.players.deleting import delete_player
from spiderhub.tournaments.models import Entrant

GUESTS_KEPT_FOR = timedelta(days=30)
PLAYERS_AT_ONCE = 200
SESSIONS_AT_ONCE = 500


def batches() -> Iterator[Counter[str]]:
    """One pass. Each batch does a bounded amount of work, and gives how many `guests` or `sessions` it removed."""
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    while keys := list(expired.values_list("pk", flat=True)[:SESSIONS_AT_ONCE]):
        yield Counter(sessions=expired.filter(pk__in=keys).delete()[0])
    after = 0
    while ids := list(
        Player.objects.filter(pk__gt=after).order_by("pk").values_list("pk", flat=True)[:PLAYERS_AT_ONCE]
    ):
        for guest in list(_idle_guests().filter(pk__in=ids)):
            yield Counter(guests=int(_remove(guest)))
        after = ids[-1]
        yield Counter()


def _idle_guests() -> QuerySet[Player]:
    now, player = timezone.now(), OuterRef("pk")
    since = now - GUESTS_KEPT_FOR
    return Player.objects.filter(
        ~Exists(Game.objects.filter(WITH_A_MOVE | Q(created_at__gt=since), player=player)),
        ~Exists(Player.friends.through.objects.filter(from_player=player)),
        ~Exists(Seat.objects.filter(player=player, challenge__closes_at__gt=now)),
        ~Exists(Entrant.objects.filter(player=player, tournament__ended_at=None)),
        ~Exists(Member.objects.filter(player=player)),
        is_guest=True,
        leaving=False,
        joined_at__lt=since,
    )


@transaction.atomic
def _remove(guest: Player) -> bool:
    """The guest may have come back since they were found, so look again with their rows locked."""
    locks.players([guest.pk])
    locks.games(guest.games.values_list("pk", flat=True))
    if idle := _idle_guests().filter(pk=guest.pk).exists():
        delete_player(guest)
    return idle


class Passes:
    """A job: one batch of the pass that is under way. A batch that fails ends its pass."""

    _under_way: Iterator[Counter[str]] | None = None

    def __call__(self) -> bool:
        self._under_way = self._under_way or batches()
        if next(self._under_way, None) is None:
            self._under_way = None
        return self._under_way is not None
