"""A day's three deals as one player stands on them. Nothing here makes a deal, so no page waits for the solver."""

from dataclasses import dataclass
from datetime import date

from game import Status
from game.cards import SUIT_COUNTS
from spiderhub.accounts.friends import dailies_topic
from spiderhub.accounts.models import Player
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import live, updates
from spiderhub.leaderboards.boards import Board
from spiderhub.play.models import Game
from spiderhub.realtime.pages import Live


@dataclass(frozen=True)
class Daily:
    """`deal` and `board` are None until the deal has been proved."""

    suits: int
    deal: Deal | None
    board: Board | None
    result: Game | None
    unfinished: Game | None


def dailies_of(day: date, player: Player | None) -> list[Daily]:
    deals = Deal.objects.of_day(day)
    games = list(player.games.filter(deal__in=deals.values()).order_by("-created_at")) if player else []
    updates.catch_up(player)
    found = []
    for suits in SUIT_COUNTS:
        deal = deals.get(suits)
        mine = [game for game in games if deal and game.deal_id == deal.pk]
        result = max((game for game in mine if game.has_ended), key=_telling, default=None)
        unfinished = max((game for game in mine if not game.has_ended), key=lambda game: game.ranked, default=None)
        found.append(Daily(suits, deal, Board(deal.pk, player) if deal else None, result, unfinished))
    return found


def changes_to(dailies: list[Daily], player: Player | None) -> Live:
    """A result of the player's own has the page fetched again. Their ranks are pushed."""
    ranked = [(daily.suits, daily.board) for daily in dailies if daily.board and daily.result and daily.board.you]
    boards = [live.watch(f"daily-{suits}", board) for suits, board in ranked]
    return Live([dailies_topic(player.pk)] if player else [], boards=boards)


def _telling(game: Game) -> tuple[bool, bool, bool, int, int]:
    """The ranked game is the player's result. Without one, it is their best practice, from the start if any was."""
    return game.ranked, not game.played_on, game.status == Status.WON, game.runs, game.score
