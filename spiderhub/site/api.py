from typing import Annotated, Any

import msgspec
from django.db.models import F, Q
from django.http import HttpRequest
from django.middleware.csrf import get_token

from spiderhub.accounts import free_names
from spiderhub.accounts.identity import current_player, require_player
from spiderhub.accounts.replies import Player
from spiderhub.api import openapi
from spiderhub.api.json_views import read_body, read_query, route
from spiderhub.deals import days
from spiderhub.deals.replies import Deal
from spiderhub.leaderboards import updates as boards
from spiderhub.play.entries import Counts
from spiderhub.play.models import Game
from spiderhub.rivals import updates as rivals
from spiderhub.rivals.replies import RivalGame
from spiderhub.site import recaps, replies
from spiderhub.site.statistics import Summary, summary

GAMES_A_PAGE = 50


class GamesWanted(msgspec.Struct):
    before: Annotated[str, msgspec.Meta(description="One of the asker's games. Only earlier ones are listed.")] = ""


class RecapSeen(msgspec.Struct):
    game: Annotated[str, msgspec.Meta(description="One of the asker's games in the recap.")]


@route("GET")
def description(request: HttpRequest) -> dict[str, Any]:
    """This description."""
    return openapi.document()


@route("GET", name="accounts_me")
def me(request: HttpRequest) -> replies.Me:
    """Who is asking, and the site's day. It sets the CSRF cookie."""
    get_token(request)
    player, today = current_player(request), days.today()
    return replies.Me(
        player=Player(player.username, player.is_guest) if player else None,
        unnamed=bool(player and free_names.is_generated(player)),
        today=today,
        next_daily_at=days.end_of(today).isoformat(),
    )


@route("GET")
def statistics(request: HttpRequest) -> replies.Statistics:
    """One's own statistics, casual games included.

    The keys of `suits` are "1", "2" and "4". `win_rate`, `best_score`, `fewest_moves` and `best_ms` are null until
    there is one. A visitor gets zeros.
    """
    found = summary(current_player(request))
    return replies.Statistics({str(suits): _suit_statistics(found, suits) for suits in found.by_suits})


def _suit_statistics(found: Summary, suits: int) -> replies.SuitStatistics:
    figures = found.by_suits[suits]
    return replies.SuitStatistics(
        played=figures.played,
        won=figures.won,
        win_rate=figures.win_rate,
        win_streak=figures.win_streak,
        best_win_streak=figures.best_win_streak,
        strict_played=figures.strict_played,
        strict_won=figures.strict_won,
        best_score=figures.best_score,
        fewest_moves=figures.fewest_moves,
        best_ms=figures.best_ms,
        matches=replies.MatchRecord(**found.match_records[suits]._asdict()),
    )


@route("GET", query=(GamesWanted,))
def games(request: HttpRequest) -> replies.OwnGames:
    """One's own games, newest first.

    Pages follow from a game and not from a count, so games that start meanwhile shift nothing.
    """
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
    return replies.OwnGames(
        games=[_own_game(game) for game in page],
        next=f"{request.path}?before={page[-1].pk}" if len(found) > len(page) else None,
    )


def _own_game(game: Game) -> replies.OwnGame:
    return replies.OwnGame(
        id=game.pk,
        url=game.get_absolute_url(),
        socket=game.socket_path,
        deal=Deal.of(game.deal),
        ranked=game.ranked,
        struck=game.struck,
        strict_required=game.strict_required,
        played_on=game.played_on,
        created_at=game.created_at,
        ended_at=game.ended_at,
        **Counts.of(game).reply_fields(),
    )


@route("GET")
def recap(request: HttpRequest) -> replies.Recap:
    """How the latest closed day that one played turned out."""
    if not (player := current_player(request)):
        return replies.Recap(None, [])
    boards.catch_up(player)
    rivals.catch_up(player)
    found = recaps.latest(player)
    return replies.Recap(found.day, list(map(_final, found.deals))) if found else replies.Recap(None, [])


def _final(final: recaps.Final) -> replies.RecapDeal:
    return replies.RecapDeal(
        suits=final.game.deal.suits,
        game=final.game.pk,
        rank=final.rank,
        total=final.total,
        winner=final.winner.name,
        rivals=list(map(RivalGame.of, final.rivals)),
    )


@route("POST", body=RecapSeen, needs_player=True)
def recap_seen(request: HttpRequest) -> replies.SeenRecap:
    """Stop the home page showing a recap, on every device.

    Any earlier recap is hidden too.
    """
    return replies.SeenRecap(recaps.mark_seen(require_player(request), read_body(request, RecapSeen).game))
