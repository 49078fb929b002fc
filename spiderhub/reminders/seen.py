"""Notes that a player has had a page which shows what a reminder would tell them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver
from django.http import HttpRequest

from spiderhub.accounts.identity import current_player
from spiderhub.accounts.models import Player
from spiderhub.core.database import STORAGE_ERRORS
from spiderhub.core.expressions import NOW
from spiderhub.deals.models import Deal
from spiderhub.leaderboards.views.pages import friends_shown
from spiderhub.reminders.models import Kind, Reminder

# One that has been released still counts, since a push service may have to be tried again.
_UNSEEN = Reminder.objects.filter(kind__in=[Kind.CHALLENGE, Kind.RESULT], seen=False, expires_at__gt=NOW)

HAS_UNSEEN = Exists(_UNSEEN.filter(player=OuterRef("pk")))
"""For a query of players. It spares the home page a statement."""

_SHOWN_BY: dict[str, Callable[..., Q]] = {
    "site:friends": lambda: Q(challenge__isnull=False),
    "challenges:detail": lambda code: Q(challenge=code.lower()) | Q(deal__challenges=code.lower()),
    "rivals:pair": lambda profile_code: Q(kind=Kind.RESULT, friend=Player.objects.by_profile_code(profile_code)),
    "play:api_game": lambda game_id: Q(deal__games=game_id),
    "play:compare": lambda game_id, other_id: Q(subject=" ".join(sorted((game_id, other_id)))),
}
"""By a route's name: which reminders its reply shows, from the arguments in its path."""


def mark_page(request: HttpRequest) -> None:
    """For a GET that has been answered."""
    route = request.resolver_match
    if route and (shown := _SHOWN_BY.get(route.view_name)) and (player := current_player(request)):
        _mark(player, shown(**route.kwargs))


def mark_challenges(player: Player, codes: Iterable[str]) -> None:
    _mark(player, Q(challenge__in=list(codes)))


@receiver(friends_shown)
def _mark_board(player: Player, deal: Deal, **kwargs: Any) -> None:
    _mark(player, Q(deal=deal))


def _mark(player: Player, shown: Q) -> None:
    """It reads first, since on SQLite any write waits for the whole database. The page matters more than the note."""
    with suppress(*STORAGE_ERRORS):
        if ids := list(_UNSEEN.filter(shown, player=player).values_list("pk", flat=True)):
            Reminder.objects.filter(pk__in=ids).update(seen=True)
