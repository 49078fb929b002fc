"""A player's entries. `spiderhub.players.registry` says what these functions are for."""

from typing import Any

from django.db.models import Q

from spiderhub.accounts.models import Player
from spiderhub.leaderboards.entries import Values
from spiderhub.leaderboards.models import Entry, Mark
from spiderhub.leaderboards.scoring import PERIOD_VARIANTS
from spiderhub.leaderboards.storage import Changes

RELATIONS = ["leaderboards.Entry.player"]

BATCH = 300


def delete(player: Player) -> bool:
    entries = list(map(Values._make, Entry.objects.filter(player=player).values_list(*Values._fields)[:BATCH]))
    changes = Changes()
    changes.replace(entries, [])
    changes.finish()
    return bool(entries)


def merge(guest: Player, player: Player) -> bool:
    """The games are posted again as they reach their new player."""
    return delete(guest)


def export(player: Player) -> dict[str, Any]:
    entries = Entry.objects.filter(player=player).order_by("board").values("board", "game", "points", "played", "wins")
    strict = Q(board__contains=f":{PERIOD_VARIANTS[Mark.NOT_STRICT]}")
    return {"boards": entries.exclude(strict), "strict_boards": entries.filter(strict)}
