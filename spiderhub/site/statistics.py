"""A player's wins, winning streaks and records.

"Statistics" in docs/rules.md says what counts.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import F

from game import Status
from game.cards import SUIT_COUNTS
from spiderhub.accounts.models import Player
from spiderhub.play.models import Game, GameQuerySet, had_a_move, is_strict
from spiderhub.site.history import game_in_progress, in_order_played

REMEMBERED_GAMES = 20
"""The casual pool is bounded, so its deals come round again. After this many games, one is as good as new."""


class Result(NamedTuple):
    """`fresh` is false for a casual game on cards that the player has just seen."""

    suits: int
    won: bool
    fresh: bool
    strict: bool
    score: int
    moves: int
    elapsed_ms: int


@dataclass
class Statistics:
    """Of one suit count, or of all. `outcomes` holds whether each game was won, oldest first."""

    outcomes: list[bool] = field(default_factory=list)
    win_streak: int = 0
    best_win_streak: int = 0
    strict_played: int = 0
    strict_won: int = 0
    best_score: int | None = None
    fewest_moves: int | None = None
    best_ms: int | None = None

    @property
    def played(self) -> int:
        return len(self.outcomes)

    @property
    def won(self) -> int:
        return sum(self.outcomes)

    @property
    def win_rate(self) -> int | None:
        """A whole percentage, which is 0 only with no win and 100 only with no loss."""
        if not (played := self.played):
            return None
        won = self.won
        return min(max(round(100 * won / played), int(won > 0)), 100 - (won < played))

    def add(self, result: Result) -> None:
        self.outcomes.append(result.won)
        if not result.fresh:
            return
        self.strict_played += result.strict
        self.strict_won += result.strict and result.won
        if not result.won:
            self.win_streak = 0
            return
        self.win_streak += 1
        self.best_win_streak = max(self.best_win_streak, self.win_streak)
        self.best_score = max(self.best_score or 0, result.score)
        self.fewest_moves = _least(self.fewest_moves, result.moves)
        self.best_ms = _least(self.best_ms, result.elapsed_ms)


class Summary(NamedTuple):
    overall: Statistics
    by_suits: dict[int, Statistics]


def summary(player: Player | None) -> Summary:
    """Two queries, however many games there are. It takes in casual games, so nobody else may be shown it."""
    return summary_of(player.games.all(), game_in_progress(player)) if player else summary_of(Game.objects.none())


def summary_of(games: GameQuerySet, in_progress: Game | None = None) -> Summary:
    """Of some games of one player's."""
    found = Summary(Statistics(), {suits: Statistics() for suits in SUIT_COUNTS})
    for result in _results(games, in_progress):
        found.overall.add(result)
        found.by_suits[result.suits].add(result)
    return found


def _least(best: int | None, new: int) -> int:
    return new if best is None else min(best, new)


def _results(games: GameQuerySet, in_progress: Game | None) -> Iterator[Result]:
    """The games that count, in the order that they ended or were left."""
    rows = list(
        in_order_played(games)
        .annotate(suits=F("deal__suits"), casual=F("deal__casual"))
        .values_list(
            *("id", "deal_id", "suits", "casual", "ranked", "played_on", "struck"),
            *("status", "seq", "score", "moves", "elapsed_ms", "peeks", "hints"),
            named=True,
        )
    )
    ranked_deals = {row.deal_id for row in rows if row.ranked}
    last_seen: dict[str, int] = {}
    for number, row in enumerate(rows):
        seen = last_seen.get(row.deal_id)
        last_seen[row.deal_id] = number
        if in_progress and row.id == in_progress.pk:
            continue
        if row.struck or row.played_on or not had_a_move(row.seq, row.status):
            continue
        if row.casual:
            fresh = seen is None or number - seen > REMEMBERED_GAMES
        elif not (fresh := row.ranked or (seen is None and row.deal_id not in ranked_deals)):
            continue
        strict = is_strict(row.peeks, row.hints)
        yield Result(row.suits, row.status == Status.WON, fresh, strict, row.score, row.moves, row.elapsed_ms)
