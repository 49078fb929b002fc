"""A day's three deals as one player stands on them. Nothing here makes a deal, so no page waits for the solver."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import F, OuterRef, Q, QuerySet

from game import Status
from game.cards import SUIT_COUNTS
from spiderhub.accounts.friends import dailies_topic
from spiderhub.accounts.models import Player
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import live, updates
from spiderhub.leaderboards.boards import Board, ahead_in_band, entries_in
from spiderhub.leaderboards.models import Entry, Tally
from spiderhub.leaderboards.storage import board_topic
from spiderhub.play.models import Game
from spiderhub.realtime.pages import Live

_DEALS = (
    Deal.objects.filter(stocked=False)
    .only("suits", "day", "grade")
    .annotate(due=updates.ANY_DUE, total=entries_in(Tally.objects.filter(board=OuterRef("pk"))))
)
_IDS = Game.objects.values("pk")


def games_ranked_on(board: Q) -> QuerySet[Any]:
    """Games with only what lists show of them, and what `rank_of` needs. `board` picks each one's entries."""
    return (
        Game.objects.select_related("deal")
        .only(
            *("ranked", "status", "seq", "score", "runs", "turned", "moves", "struck", "played_on"),
            *("created_at", "expires_at"),
            *(f"deal__{name}" for name in ("suits", "day", "seed", "private", "casual")),
        )
        .annotate(
            board=F("entry__board"),
            in_better_bands=entries_in(Tally.objects.filter(board, band__lt=OuterRef("entry__band"))),
            in_its_band=ahead_in_band(Entry.objects.filter(board), "entry__"),
        )
    )


def rank_of(game: Any) -> int:
    return int(1 + (game.in_better_bands or 0) + game.in_its_band)


GAMES = games_ranked_on(Q(board=OuterRef("deal")))


@dataclass(frozen=True)
class Daily:
    """`deal` is None until it has been proved. `total` counts the results on its board."""

    suits: int
    deal: Deal | None
    total: int
    result: Game | None
    rank: int | None
    unfinished: Game | None
    practice_win: Game | None
    """The best, where `result` is no win."""


def deals_of(day: date, player: Player | None) -> list[Deal]:
    """The day's stored deals. The boards have caught up by the time that it returns."""
    return updates.caught_up(_DEALS.filter(day=day), player) if day <= days.today() else []


def games_on(
    player: Player, on_days: Collection[date], also: Collection[str] = (), games: QuerySet[Any] = GAMES
) -> list[Game]:
    """The player's games on these days' dailies, and those with the ids in `also`, as `games` reads them."""
    # By the day: given the ids of deals that hold most of the site's games, the query planner would expect thousands.
    of_the_days = Q(player=player, deal__day__in=on_days)
    if not also:
        return list(games.filter(of_the_days))
    return list(games.filter(pk__in=_IDS.filter(of_the_days).union(_IDS.filter(pk__in=also))))


def dailies_from(deals: list[Deal], games: list[Game]) -> list[Daily]:
    """Takes what `deals_of` and `games_on` give."""
    found, newest_first = [], sorted(games, key=lambda game: game.created_at, reverse=True)
    for suits in SUIT_COUNTS:
        deal: Any = next((deal for deal in deals if deal.suits == suits), None)
        mine = [game for game in newest_first if deal and game.deal_id == deal.pk]
        result: Any = max((game for game in mine if game.has_ended), key=_telling, default=None)
        unfinished = max((game for game in mine if not game.has_ended), key=lambda game: game.ranked, default=None)
        is_listed = result and result.board == deal.pk
        rank = rank_of(result) if is_listed else None
        wins = [game for game in mine if game.status == Status.WON and not (game.played_on or game.struck)]
        practice_win = None if result in wins else min(wins, key=lambda game: game.moves, default=None)
        found.append(Daily(suits, deal, (deal and deal.total) or 0, result, rank, unfinished, practice_win))
    return found


def dailies_of(day: date, player: Player | None) -> list[Daily]:
    deals = deals_of(day, player)
    return dailies_from(deals, games_on(player, [day]) if player and deals else [])


def changes_to(dailies: list[Daily], player: Player | None) -> Live:
    """A result of the player's own has the page fetched again. Their ranks are pushed.

    A result that stands alone shows no rank, so the page is fetched again for the second.
    """
    ranked = [daily.deal for daily in dailies if daily.deal and daily.rank and daily.total > 1]
    alone = [board_topic(daily.deal.pk) for daily in dailies if daily.deal and daily.rank and daily.total == 1]
    boards = [live.watch(f"daily-{deal.suits}", Board(deal.pk, player)) for deal in ranked]
    return Live([dailies_topic(player.pk), *alone] if player else [], boards=boards)


def _telling(game: Game) -> tuple[bool, bool, bool, int, int]:
    """The ranked game is the player's result. Without one, it is their best practice, from the start if any was."""
    return game.ranked, not game.played_on, game.status == Status.WON, game.runs, game.score
