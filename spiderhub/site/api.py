from typing import Annotated, Any

import msgspec
from django.db.models import F, Q
from django.http import HttpRequest
from django.middleware.csrf import get_token

from spiderhub.accounts.identity import current_player
from spiderhub.core import openapi
from spiderhub.core.json_views import read_query, route
from spiderhub.deals import days
from spiderhub.play.entries import Counts
from spiderhub.play.models import Game
from spiderhub.site.statistics import Summary, summary

GAMES_A_PAGE = 50

_FIELDS = (
    *("played", "won", "win_rate", "win_streak", "best_win_streak", "strict_played", "strict_won"),
    *("best_score", "fewest_moves", "best_ms"),
)
_GAME_FIELDS = ("ranked", "struck", "peeks", "strict", "strict_required", "played_on", "created_at", "ended_at")


class GamesWanted(msgspec.Struct):
    before: Annotated[str, msgspec.Meta(description="One of the asker's games. Only earlier ones are listed.")] = ""


@route("GET")
def description(request: HttpRequest) -> dict[str, Any]:
    return openapi.document()


@route("GET")
def me(request: HttpRequest) -> dict[str, Any]:
    get_token(request)
    player, today = current_player(request), days.today()
    return {
        "player": player and {"name": player.username, "guest": player.is_guest},
        "today": today.isoformat(),
        "next_daily_at": days.end_of(today).isoformat(),
    }


@route("GET")
def statistics(request: HttpRequest) -> dict[str, Any]:
    found = summary(current_player(request))
    return {"suits": {str(suits): _suit_json(found, suits) for suits in found.by_suits}}


def _suit_json(found: Summary, suits: int) -> dict[str, Any]:
    figures = {name: getattr(found.by_suits[suits], name) for name in _FIELDS}
    return figures | {"matches": found.match_records[suits]._asdict()}


@route("GET")
def games(request: HttpRequest) -> dict[str, Any]:
    """Pages follow from a game and not from a count, so games that start meanwhile shift nothing."""
    player, before = current_player(request), read_query(request, GamesWanted).before
    own = player.games.all() if player else Game.objects.none()
    if before:
        last = own.by_id(before)
        own = own.filter(Q(created_at__lt=last.created_at) | Q(created_at=last.created_at, pk__lt=last.pk))
    # With `nulls_last`, the query planner cannot walk all players' games by time in search of this one's.
    order = F("created_at").desc(nulls_last=True), "-pk"
    chosen = own.order_by(*order).values("pk")[: GAMES_A_PAGE + 1]
    found = list(Game.objects.filter(pk__in=chosen).with_deal().order_by(*order))
    page = found[:GAMES_A_PAGE]
    return {
        "games": [_game_json(game) for game in page],
        "next": f"{request.path}?before={page[-1].pk}" if len(found) > len(page) else None,
    }


def _game_json(game: Game) -> dict[str, Any]:
    return {
        "id": game.pk,
        "url": game.get_absolute_url(),
        "socket": game.socket_path,
        "deal": game.deal.to_json(),
        **{name: getattr(game, name) for name in _GAME_FIELDS},
        **Counts.of(game)._asdict(),
    }
