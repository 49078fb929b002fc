"""Everything held on a player, as JSON. Actions name columns and never cards, so nothing sealed can leave this way.

It comes in parts of bounded size. Streaming would save nothing: Daphne buffers whatever a client has yet to read.
"""

import math
from collections import defaultdict
from typing import Any

import msgspec
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from spiderhub.accounts.models import Player
from spiderhub.challenges.models import Challenge
from spiderhub.core.errors import Refused
from spiderhub.core.limits import Limit
from spiderhub.leaderboards.models import Entry
from spiderhub.play.models import Game, Review, Step

DOWNLOADS = Limit("downloads", "60/hour", _("downloads"))
ROWS_IN_A_PART = 2000
ACTIONS_IN_A_PART = 200_000

_GAME_FIELDS = (
    *("id", "ranked", "status", "score", "moves", "undos", "hints", "runs", "turned", "elapsed_ms", "struck"),
    *("created_at", "started_at", "ended_at", "expires_at"),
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
        "next": f"{reverse('accounts:download')}?part={part + 1}" if part < parts else None,
        "player": {
            "name": player.username,
            "email": player.email or None,
            "guest": player.is_guest,
            "staff": player.is_staff,
            "joined_at": player.joined_at,
            "last_login": player.last_login,
            "friend_link": reverse("accounts:friend_link", args=[player.friend_code]),
        },
        **{name: list(listed[rows]) for name, listed in _lists(player).items()},
        "games": _games(games[part - 1]) if part <= len(games) else [],
    }


def _lists(player: Player) -> dict[str, QuerySet[Any, Any]]:
    hosted = Challenge.objects.filter(host=player).order_by("created_at", "pk")
    entries = Entry.objects.filter(player=player).order_by("board")
    reviews = Review.objects.filter(game__player=player).order_by("asked_at", "pk")
    # A flag can compare a game with the winning line, so it waits for the deal to close.
    flagged = player.games.filter(flags__isnull=False).exclude(deal__closes_at__gt=timezone.now())
    return {
        "friends": player.friends.order_by("name_key").values_list("username", flat=True),
        "challenges_hosted": hosted.values("code", "deal", "friendly", "race", "seats", "created_at", "closes_at"),
        "seats": player.seats.order_by("pk").values("challenge", "taken_at", "seen_at"),
        "invitations": player.invitations.order_by("pk").values("challenge"),
        "boards": entries.values("board", "game", "points", "played", "wins"),
        "reviews": reviews.values("game", "asked_at"),
        "flags": flagged.order_by("pk", "flags").values(game=F("pk"), sign=F("flags__sign"), at=F("flags__raised_at")),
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


def _games(ids: list[str]) -> list[dict[str, Any]]:
    logs: defaultdict[str, dict[str, list[Any]]] = defaultdict(lambda: {"actions": [], "times_ms": []})
    games = list(Game.objects.filter(pk__in=ids).with_deal().order_by("created_at", "pk"))
    steps = Step.objects.filter(game__in=ids).order_by("game", "seq")
    for game_id, action, at_ms in steps.values_list("game", "action", "at_ms"):
        logs[game_id]["actions"].append(msgspec.Raw(action))
        logs[game_id]["times_ms"].append(at_ms)
    return [
        {**{field: getattr(game, field) for field in _GAME_FIELDS}, "deal": game.deal.to_json(), **logs[game.pk]}
        for game in games
    ]
