"""Striking a result, and restoring it."""

from collections.abc import Iterable

from django.db import transaction

from spiderhub.leaderboards import updates
from spiderhub.play.models import Game


@transaction.atomic
def set_struck(game_ids: Iterable[str], struck: bool) -> None:
    """A game may be in play, so its other columns are left to the move writer."""
    games = Game.objects.filter(pk__in=list(game_ids))
    games.update(struck=struck)
    updates.repost(games)
