"""A player's tallies. `spiderhub.players.registry` says what these functions are for."""

from itertools import accumulate
from typing import Any

from django.db.models import Case, F, When

from spiderhub.accounts.models import Player
from spiderhub.rivals import storage
from spiderhub.rivals.models import Recount, Rivalry

RELATIONS = ["rivals.Rivalry.first", "rivals.Rivalry.second"]

BATCH = 1000
MEETINGS_AT_ONCE = 5000


def delete(player: Player) -> bool:
    sizes = dict(Rivalry.objects.of(player.pk).values_list("pk", F("won") + F("lost") + F("drawn")))
    before = accumulate(sizes.values(), initial=0)
    chosen = [pk for pk, so_far in zip(sizes, before, strict=False) if so_far < MEETINGS_AT_ONCE]
    storage.remove(Rivalry.objects.filter(pk__in=chosen))
    return bool(chosen)


def merge(guest: Player, player: Player) -> bool:
    """The guest's friends become the player's at the end, and are counted afresh then.

    The player's other tallies change only on the guest's deals, which are recounted once everything has changed hands.
    """
    noted = Recount.objects.filter(player_id=player.pk, guest_id=guest.pk).values("deal_id")
    played = guest.games.filter(deal__casual=False).exclude(deal__in=noted).values_list("deal", flat=True)
    seated = guest.seats.exclude(challenge__deal__in=noted).values_list("challenge__deal", flat=True)
    deals = played.union(seated)[:BATCH]
    made = Recount.objects.bulk_create(Recount(player_id=player.pk, deal_id=deal, guest_id=guest.pk) for deal in deals)
    return delete(guest) or bool(made)


def export(player: Player) -> dict[str, Any]:
    """The meetings are left out, since they follow from the games."""

    def own(as_first: Any, as_second: Any) -> Case:
        return Case(When(first=player, then=as_first), default=as_second)

    rivalries = Rivalry.objects.of(player.pk).order_by("pk")
    return {
        "tallies": rivalries.values(
            friend=own("second__username", "first__username"),
            wins=own("won", "lost"),
            losses=own("lost", "won"),
            draws=F("drawn"),
        )
    }
