"""Striking a result, and restoring it."""

from collections.abc import Sequence

from django.db import transaction

from spiderhub.accounts import friends
from spiderhub.challenges import finishing
from spiderhub.clubs import seasons
from spiderhub.core import locks
from spiderhub.leaderboards import updates
from spiderhub.play.models import Game
from spiderhub.rivals import updates as rivals


@transaction.atomic
def set_struck(game_ids: Sequence[str], struck: bool) -> None:
    """A game may be in play, so its other columns are left to the move writer."""
    seasons.lock_for_strike(game_ids)
    games = Game.objects.filter(pk__in=(ids := locks.games(game_ids)))
    games.update(struck=struck)
    updates.mark_due(games)
    rivals.mark_due(games)
    finishing.strike(ids, struck)
    seasons.strike(ids, struck)
    friends.notify(games.values_list("player", flat=True))
