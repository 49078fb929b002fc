from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated

import msgspec
from django.http import HttpRequest
from msgspec.structs import asdict

from game import Action, Status
from spiderhub.accounts.idempotency import once
from spiderhub.accounts.identity import acting_player, current_player, require_player
from spiderhub.accounts.models import Player
from spiderhub.api.json_views import Suits, at_most_one, read_body, required, route
from spiderhub.challenges import pasted, seats, verdicts
from spiderhub.challenges.models import Challenge
from spiderhub.challenges.standings import Placing, placing_of
from spiderhub.clubs.counting import clubs_playing
from spiderhub.clubs.models import Club
from spiderhub.core import limits
from spiderhub.core.head_to_head import Result
from spiderhub.core.links import shareable
from spiderhub.deals import days, lookup
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import live, yardsticks
from spiderhub.leaderboards.boards import Board
from spiderhub.leaderboards.storage import results_topic
from spiderhub.play import lessons, logs, replays, reviews, sealing, starting
from spiderhub.play.models import Game
from spiderhub.play.replies import Game as GameReply
from spiderhub.realtime.pages import ticket_for
from spiderhub.rivals import tallies
from spiderhub.rivals import updates as rivals
from spiderhub.rivals.models import rivals_topic
from spiderhub.rivals.replies import RivalGame
from spiderhub.shares import playing
from spiderhub.shares.text import share_text
from spiderhub.site.games import replies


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


@route("POST", body=NewGame)
def start(request: HttpRequest) -> GameReply:
    """Start a game, or find one's unfinished game on the deal.

    A `seed` that holds a link to a deal, a game or a challenge stands for that deal or challenge.

    With `game` and `at`, `"review": true` plays the review's line on from `last_winnable`, and `"lesson": seq` plays
    the steps of one's own lesson at that `seq`.
    """
    wanted = read_body(request, NewGame)
    at_most_one(wanted, "daily", "seed", "challenge", "deal", "game")
    begin = _starter(request, wanted)
    with acting_player(request) as player:
        game = once(request, lambda: begin(player))
    return GameReply.of(game)


def _starter(request: HttpRequest, wanted: NewGame) -> Callable[[Player], Game]:
    """Everything that is slow, or that can be refused without a player, happens before a guest is made."""
    if wanted.seed is not None and (link := pasted.link_in(wanted.seed, wanted.suits)):
        if share := playing.pasted_share(link):
            return partial(playing.play, share, playing.same_cards(share, current_player(request)))
        linked = pasted.follow(link)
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


@route("GET", needs_player=True)
def detail(request: HttpRequest, game_id: str) -> replies.GameDetail:
    """One's own game, and how it stands.

    `share` links to its deal or challenge, and is null for a casual game or one that was played on. `entry`, `total`
    and `percentile` are those of the deal's board, even in a challenge. In `challenge`, `placed` is how many games have
    a place, and an opponent is listed once both games have ended.
    """
    game, player = Game.objects.own(game_id, current_player(request)), require_player(request)
    board, placing = Board.of_deal(game.deal, player), placing_of(game)
    game.deal = placing.challenge.deal if placing else game.deal
    row = board.you if game.ranked else None
    shareable = game.has_ended and game.had_a_move and not game.played_on and not game.deal.casual
    on_a_board = game.ranked and game.has_ended and not game.deal.private
    strict = board.strict if row and game.strict and not game.deal.private else None
    clubs = clubs_playing(game)
    return replies.GameDetail(
        **asdict(GameReply.of(game)),
        status=Status(game.status),
        runs=game.runs,
        turned=game.turned,
        sealed=sealing.is_sealed(game.deal, player),
        struck=game.struck,
        played_on=game.played_on,
        rankable=game.deal.rankable,
        starts_in_ms=game.starts_in_ms,
        entry=replies.OwnEntry(**asdict(row.deal_reply()), place=placing.place if placing else None) if row else None,
        total=board.total,
        percentile=board.percentile if row else None,
        strict_rank=_rank_on(strict) if strict else None,
        points=row.entry.points if row and game.deal.day else None,
        yardsticks=yardsticks.beside(game.deal, game),
        clubs=[_link(club) for club, only_strict in clubs if game.strict or not only_strict],
        strict_clubs_missed=[_link(club) for club, only_strict in clubs if only_strict and not game.strict],
        share=share_text(game, board, placing, _link_to_cards(request, game, placing)) if shareable else None,
        challenge=_placing(placing, game, by_alias=board.aliases is not None) if placing else None,
        rivals=_rivals(game, player) if on_a_board or placing else [],
        ticket=_ticket(game, board) if on_a_board else None,
    )


def _rivals(game: Game, player: Player) -> list[RivalGame]:
    rivals.catch_up(player)
    return [RivalGame.of(met) for met in tallies.on_game(game)]


def _link_to_cards(request: HttpRequest, game: Game, placing: Placing | None) -> str:
    """A GET makes no page for the result, so this is its deal's, or for a private deal its challenge's."""
    page = placing.challenge if placing and game.deal.private else game.deal
    return shareable(request, page.get_absolute_url())


def _ticket(game: Game, board: Board) -> str:
    """For the result's panel, which is pushed its rank."""
    ranked = [live.watch("all", board)] if board.you else []
    topics = [results_topic(game.player_id), rivals_topic(game.player_id), yardsticks.yardsticks_topic(game.deal_id)]
    return ticket_for(topics, ranked)


def _link(club: Club) -> replies.ClubLink:
    return replies.ClubLink(club.name, club.get_absolute_url())


def _rank_on(board: Board) -> replies.Rank | None:
    return replies.Rank(board.you.rank, board.total) if board.you and board.you.rank else None


def _opponents(placing: Placing) -> Iterator[replies.Opponent]:
    """A place between two ended games cannot change, so each verdict is given as soon as both have ended."""
    own = placing.place
    for row in verdicts.ended(placing.rows):
        counts = row.counts
        if own and row.place and row.name and row.game_id:
            result = Result.by_place(own, row.place).word
            yield replies.Opponent(
                row.name, row.game_id, counts.runs, counts.turned, counts.moves, counts.elapsed_ms, result
            )


def _placing(placing: Placing, game: Game, *, by_alias: bool) -> replies.Placing:
    """In a round, players go `by_alias`, so its opponents are not named."""
    opponents = _opponents(placing) if game.has_ended and not by_alias else ()
    challenge = placing.challenge
    return replies.Placing(
        code=challenge.code,
        url=challenge.get_absolute_url(),
        socket=challenge.socket_path,
        race=challenge.race,
        friendly=challenge.friendly,
        open=challenge.is_open,
        place=placing.place,
        placed=placing.placed,
        can_close=seats.can_close(challenge, game.player_id),
        opponents=[each for each in opponents if each.game != game.pk],
    )
