"""Everything held on a player, as JSON. Actions name columns and never cards, so nothing sealed can leave this way.

It comes in parts of bounded size. Streaming would save nothing: Daphne buffers whatever a client has yet to read.
"""

import math
from functools import cache
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game import Action
from spiderhub.accounts.models import Player
from spiderhub.core.errors import Refused
from spiderhub.core.limits import Limit
from spiderhub.deals.replies import Deal
from spiderhub.play import logs
from spiderhub.play.models import Game
from spiderhub.players import registry

DOWNLOADS = Limit("downloads", "60/hour", _("downloads"))
ROWS_IN_A_PART = 2000
ACTIONS_IN_A_PART = 200_000

_GAME_FIELDS = (
    *("id", "ranked", "status", "score", "moves", "undos", "peeks", "hints", "runs", "turned", "elapsed_ms"),
    *("struck", "created_at", "started_at", "ended_at", "expires_at"),
)


def count_parts(player: Player) -> int:
    return _count_parts(player, _games_by_part(player))


def part_of(player: Player, part: int) -> dict[str, Any]:
    """Parts are numbered from 1, and each names the next."""
    games = _games_by_part(player)
    if not 1 <= part <= (parts := _count_parts(player, games)):
        raise Refused("not_found")
    rows = slice((part - 1) * ROWS_IN_A_PART, part * ROWS_IN_A_PART)
    return {
        "format": "spiderhub-player",
        "version": 1,
        "part": part,
        "next": f"{reverse('players:download')}?part={part + 1}" if part < parts else None,
        "player": {
            "name": player.username,
            "email": player.email or None,
            "guest": player.is_guest,
            "bot": player.is_bot,
            "private_profile": player.private_profile,
            "statistics_since": player.statistics_since,
            "staff": player.is_staff,
            "joined_at": player.joined_at,
            "last_login": player.last_login,
            "friend_link": reverse("site:friend_link", args=[player.friend_code]),
        },
        **{name: list(listed[rows]) for name, listed in _lists(player).items()},
        "games": _games(games[part - 1]) if part <= len(games) else [],
    }


def _count_parts(player: Player, games: list[list[str]]) -> int:
    return max(len(games), *(math.ceil(listed.count() / ROWS_IN_A_PART) for listed in _lists(player).values()))


def _games_by_part(player: Player) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    actions = 0
    for game_id, seq in player.games.order_by("created_at", "pk").values_list("pk", "seq"):
        if parts[-1] and (len(parts[-1]) == ROWS_IN_A_PART or actions + seq > ACTIONS_IN_A_PART):
            parts.append([])
            actions = 0
        parts[-1].append(game_id)
        actions += seq
    return parts


def _lists(player: Player) -> dict[str, QuerySet[Any, Any]]:
    return {name: rows for export in registry.each("export") for name, rows in export(player).items()}


def _games(ids: list[str]) -> list[dict[str, Any]]:
    games = list(Game.objects.filter(pk__in=ids).with_deal().order_by("created_at", "pk"))
    read = {game_id: log for game_id, log in logs.read_many(games).items() if isinstance(log, logs.Log)}
    return [
        {
            **{field: getattr(game, field) for field in _GAME_FIELDS},
            "deal": Deal.of(game.deal),
            "actions": [_as_json(action) for action in log.actions],
            "times_ms": log.times_ms,
        }
        for game in games
        for log in [read.get(game.pk, logs.Log([], []))]
    ]


@cache
def _as_json(action: Action) -> msgspec.Raw:
    """There are only some thousand different actions, so a long log is a list of shared values."""
    return msgspec.Raw(logs.row_text(action))
