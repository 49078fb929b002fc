"""Deleting a player."""

from django.db import transaction

from spiderhub.accounts.models import Player
from spiderhub.core import locks
from spiderhub.players import leaving


def delete_player(player: Player) -> None:
    """Erase a player and their games. Open challenges go on without them, and finished ones keep their places."""
    begin_deleting(player)
    leaving.hurry(player.pk)


@transaction.atomic
def begin_deleting(player: Player) -> None:
    """The one write that decides it. The job does the rest, unless `leaving.hurry` does."""
    if staying := Player.objects.filter(pk__in=locks.players([player.pk]), leaving=False).first():
        leaving.mark(staying, heir=None)
