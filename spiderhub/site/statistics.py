"""A player's wins, winning streaks and records.

"Statistics" in docs/rules.md says what counts.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import BooleanField, Count, ExpressionWrapper, F, Max, Q, Sum
from django.utils import timezone

from game import Status
from game.cards import SUIT_COUNTS
from spiderhub.accounts.models import Player
from spiderhub.matches.records import Record, records_of
from spiderhub.play.models import GameQuerySet, had_a_move, is_strict
from spiderhub.site.history import in_a_match, in_order_played

REMEMBERED_GAMES = 20
"""The casual pool is bounded, so its deals come round again. After this many games, one is as good as new."""
KEPT_SECONDS = 3600
FEWEST_FOR_A_RATE = 5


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
    won_on_seen_cards: int = 0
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
    def has_a_rate(self) -> bool:
        """Whether pages show the win rate."""
        return self.played >= FEWEST_FOR_A_RATE

    @property
    def win_rate(self) -> int | None:
        """A whole percentage, which is 0 only with no win and 100 only with no loss.

        A half goes up, as in js/shared/percentage.js. Python's `round` would take it to the even side.
        """
        if not (played := self.played):
            return None
        won = self.won
        return min(max((200 * won + played) // (2 * played), int(won > 0)), 100 - (won < played))

    def add(self, result: Result) -> None:
        self.outcomes.append(result.won)
        if not result.fresh:
            self.won_on_seen_cards += result.won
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
    match_records: dict[int, Record]

    @property
    def context(self) -> dict[str, object]:
        """For site/totals.html and site/records.html. `matches` is empty until one has been decided."""
        records = list(self.match_records.values())
        return {
            "overall": self.overall,
            "by_suits": self.by_suits,
            "has_streaks": any(each.best_win_streak > 1 for each in self.by_suits.values()),
            "matches": records if any(record != Record() for record in records) else [],
        }


def summary(player: Player | None, *only: Q) -> Summary:
    """`only` narrows the games. Without it they include casual ones, so nobody but the player may be shown it,
    and they begin at the player's fresh start. That hides nothing from others.

    Streaks need every game in order. So the figures are cached, with a digest of the games that they came from.
    """
    if player is None:
        return Summary(*_added_up(()), records_of(None))
    since = None if only else player.statistics_since
    key, digest = f"statistics:{player.pk}:{bool(only)}", (since, _digest(player.games.filter(*only)))
    stored_digest, figures = cache.get(key, (None, None))
    if stored_digest != digest:
        cache.set(key, (digest, figures := _added_up(_results(player, since, *only))), KEPT_SECONDS)
    return Summary(figures[0], figures[1], records_of(player, since))


def _digest(games: GameQuerySet) -> dict[str, object]:
    """Changes when a game is added, played, ended or expires, and when one is struck or stops being ranked.

    An ended game changes in no other way that counts here.
    """
    return games.aggregate(
        games=Count("*"),
        newest=Max("created_at"),
        actions=Sum("seq"),
        ranked_games=Count("pk", filter=Q(ranked=True)),
        in_play=Count("pk", filter=Q(ended_at=None) & ~Q(expires_at__lte=timezone.now())),
        last_ended=Max("ended_at"),
        struck_games=Count("pk", filter=Q(struck=True)),
        struck_actions=Sum("seq", filter=Q(struck=True)),
        struck_ms=Sum("elapsed_ms", filter=Q(struck=True)),
    )


def _added_up(results: Iterable[Result]) -> tuple[Statistics, dict[int, Statistics]]:
    overall, by_suits = Statistics(), {suits: Statistics() for suits in SUIT_COUNTS}
    for result in results:
        overall.add(result)
        by_suits[result.suits].add(result)
    return overall, by_suits


def _least(best: int | None, new: int) -> int:
    return new if best is None else min(best, new)


def _results(player: Player, since: datetime | None, *only: Q) -> Iterator[Result]:
    """The games that count, in the order of their last actions. Those before `since` still say what has been seen."""
    rows = list(
        in_order_played(player.games.filter(*only))
        .annotate(suits=F("deal__suits"), casual=F("deal__casual"))
        .annotate(of_a_match=ExpressionWrapper(in_a_match(player), BooleanField()))
        .values_list(
            *("deal_id", "suits", "casual", "of_a_match", "ranked", "played_on", "struck", "expires_at"),
            *("status", "seq", "score", "moves", "elapsed_ms", "peeks", "hints", "ended_at"),
            named=True,
        )
    )
    ranked_deals = {row.deal_id for row in rows if row.ranked}
    last_seen: dict[str, int] = {}
    now = timezone.now()
    for number, row in enumerate(rows):
        seen = last_seen.get(row.deal_id)
        last_seen[row.deal_id] = number
        if row.status == Status.PLAYING and not (row.expires_at and row.expires_at <= now):
            continue
        if since and (row.ended_at or row.expires_at) < since:
            continue
        if row.of_a_match or row.struck or row.played_on or not had_a_move(row.seq, row.status):
            continue
        if row.casual:
            fresh = seen is None or number - seen > REMEMBERED_GAMES
        elif not (fresh := row.ranked or (seen is None and row.deal_id not in ranked_deals)):
            continue
        strict = is_strict(row.peeks, row.hints)
        yield Result(row.suits, row.status == Status.WON, fresh, strict, row.score, row.moves, row.elapsed_ms)
