from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import msgspec
from django.http import HttpRequest

from game import Action
from spiderhub.accounts.idempotency import once
from spiderhub.accounts.identity import acting_player, current_player, require_player
from spiderhub.accounts.models import Player
from spiderhub.challenges import pasted, seats
from spiderhub.challenges.models import Challenge
from spiderhub.challenges.standings import Placing, placing_of
from spiderhub.clubs.counting import clubs_playing
from spiderhub.core import limits
from spiderhub.core.errors import Refused
from spiderhub.core.json_views import Suits, at_most_one, read_body, required, route
from spiderhub.deals import days, lookup
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import live, yardsticks
from spiderhub.leaderboards.boards import Board
from spiderhub.leaderboards.sharing import result_to_share
from spiderhub.leaderboards.storage import results_topic
from spiderhub.play import lessons, logs, replays, reviews, sealing, starting
from spiderhub.play.models import Game
from spiderhub.realtime.pages import ticket_for


class NewGame(msgspec.Struct):
    suits: Suits | None = None
    daily: str | None = None
    seed: str | None = None
    challenge: str | None = None
    deal: str | None = None
    game: str | None = None
    at: Annotated[int, msgspec.Meta(ge=0)] | None = None
    review: bool = False
    lesson: Annotated[int, msgspec.Meta(ge=0)] | None = None


@route("POST")
def start(request: HttpRequest) -> dict[str, Any]:
    wanted = read_body(request, NewGame)
    at_most_one(wanted, "daily", "seed", "challenge", "deal", "game")
    begin = _starter(request, wanted)
    with acting_player(request) as player:
        game = once(request, lambda: begin(player))
    return _game_json(game)


def _starter(request: HttpRequest, wanted: NewGame) -> Callable[[Player], Game]:
    """Everything that is slow, or that can be refused without a player, happens before a guest is made."""
    if wanted.seed is not None and (linked := pasted.linked(wanted.seed, wanted.suits)):
        return partial(seats.play, linked) if isinstance(linked, Challenge) else partial(starting.start, deal=linked)
    if wanted.challenge is not None:
        return partial(seats.play, Challenge.objects.by_code(wanted.challenge))
    if wanted.game is not None:
        source, at = Game.objects.by_id(wanted.game), required(wanted.at, "at")
        sealing.require_watchable(source, viewer := current_player(request))
        with replays.turn_for(source.seq):
            actions = _line(wanted, source, viewer)
            return partial(starting.play_on, position=starting.Position.after(source.deal, actions, at))
    deal = _deal(request, wanted)
    if wanted.deal is not None and wanted.at is not None:
        sealing.require_unsealed(deal, current_player(request))
        return partial(starting.play_on, position=starting.Position.after(deal, deal.winning_line, wanted.at))
    return partial(starting.start, deal=deal)


def _line(wanted: NewGame, source: Game, viewer: Player | None) -> list[Action]:
    """The actions that `at` counts along."""
    if wanted.lesson is not None:
        return lessons.line_through(source, viewer, wanted.lesson)
    return reviews.line_through(source, viewer) if wanted.review else logs.read(source).actions


def _deal(request: HttpRequest, wanted: NewGame) -> Deal:
    if wanted.deal is not None:
        return Deal.objects.by_id(wanted.deal)
    suits = required(wanted.suits, "suits")
    if wanted.daily is not None:
        return lookup.dailies(days.parse_day(wanted.daily), [suits])[0]
    if wanted.seed is not None:
        return lookup.seeded(wanted.seed, suits)
    if player := current_player(request):
        # So that no deal is spent on a game that would be refused.
        limits.GAMES.check(player.pk)
    return lookup.unseen(suits)


def _game_json(game: Game) -> dict[str, Any]:
    return {
        "id": game.pk,
        "url": game.get_absolute_url(),
        "socket": game.socket_path,
        "ranked": game.ranked,
        "strict_required": game.strict_required,
        "deal": game.deal.to_json(),
    }


@route("GET")
def detail(request: HttpRequest, game_id: str) -> dict[str, Any]:
    game, player = Game.objects.by_id(game_id), require_player(request)
    if game.player_id != player.pk:
        raise Refused("forbidden")
    board, placing = Board.of_deal(game.deal, player), placing_of(game)
    game.deal = placing.challenge.deal if placing else game.deal
    row = board.you if game.ranked else None
    shareable = game.has_ended and game.had_a_move and not game.played_on and not game.deal.casual
    on_a_board = game.ranked and game.has_ended and not game.deal.private
    strict = board.strict if row and game.strict and not game.deal.private else None
    return _game_json(game) | {
        "status": game.status,
        "sealed": sealing.is_sealed(game.deal, player),
        "struck": game.struck,
        "played_on": game.played_on,
        "rankable": game.deal.rankable,
        "starts_in_ms": game.starts_in_ms,
        "entry": row and row.to_json() | {"place": placing and placing.place},
        "total": board.total,
        "percentile": row and board.percentile,
        "strict_rank": strict and _strict_rank(strict),
        "points": row.entry.points if row and game.deal.day else None,
        "yardsticks": yardsticks.beside(game.deal, game),
        **_clubs_json(game),
        "share": result_to_share(request, game, board, placing) if shareable else None,
        "challenge": placing and _challenge_json(placing),
        "ticket": _ticket(game, all=board, strict=strict) if on_a_board else None,
    }


def _ticket(game: Game, **boards: Board | None) -> str:
    """For the result's panel, which is pushed its ranks."""
    ranked = [live.watch(name, board) for name, board in boards.items() if board and board.you]
    return ticket_for([results_topic(game.player_id), yardsticks.yardsticks_topic(game.deal_id)], ranked)


def _clubs_json(game: Game) -> dict[str, list[dict[str, str]]]:
    counted: list[dict[str, str]] = []
    missed: list[dict[str, str]] = []
    for club, strict in clubs_playing(game):
        (missed if strict and not game.strict else counted).append({"name": club.name, "url": club.get_absolute_url()})
    return {"clubs": counted, "strict_clubs_missed": missed}


def _strict_rank(board: Board) -> dict[str, Any] | None:
    return board.you and {"rank": board.you.rank, "total": board.total}


def _challenge_json(placing: Placing) -> dict[str, Any]:
    challenge = placing.challenge
    return {
        "code": challenge.code,
        "url": challenge.get_absolute_url(),
        "socket": challenge.socket_path,
        "race": challenge.race,
        "friendly": challenge.friendly,
        "open": challenge.is_open,
        "place": placing.place,
        "placed": placing.placed,
    }
