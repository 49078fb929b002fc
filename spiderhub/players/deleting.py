"""Deleting a player."""

from django.db import transaction

from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing
from spiderhub.leaderboards import updates
from spiderhub.play import starting


@transaction.atomic
def delete_player(player: Player) -> None:
    """Delete a player with their games, results, seats and friendships. Their challenges go on for the others."""
    updates.withdraw(player)
    starting.hold(player)
    for seat in player.seats.select_related("challenge").order_by("challenge"):
        finishing.vacate(seat)
    player.delete()
