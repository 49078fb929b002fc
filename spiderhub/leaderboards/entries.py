"""What the boards should hold: a game's entry on its deal's board, and the totals that its dailies add up to."""

from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from game import Status
from spiderhub.leaderboards import scoring
from spiderhub.leaderboards.models import Entry, Mark
from spiderhub.play.models import Game


class Values(NamedTuple):
    """An `Entry`'s columns. A result makes up to sixteen entries, which as models would be most of its cost."""

    board: str
    player_id: int
    game_id: str | None
    band: int
    sort: int
    at: datetime
    marks: int
    points: int
    played: int
    wins: int


Totals = dict[tuple[str, int], Values]
"""By board and player."""


def is_listed(game: Game) -> bool:
    player = game.player
    counts = game.ranked and game.has_ended and game.had_a_move and not game.struck
    return counts and player.is_active and not player.leaving and not player.house_level


def entry_for(game: Game) -> Values:
    board = scoring.deal_board(game.deal_id, bots=game.player.is_bot)
    undo = Mark.SLIP if game.peeks == 0 else Mark.PEEK
    marks = Mark.GUEST * game.player.is_guest | undo * bool(game.undos) | Mark.HINT * bool(game.hints)
    band, sort = scoring.place_of_game(game)
    at, wins = game.ended_at or game.created_at, int(game.status == Status.WON)
    return Values(board, game.player_id, game.pk, band, sort, at, int(marks), scoring.points(game), 1, wins)


def periods_counting(entry: Values, day: date, suits: int) -> list[str]:
    """The boards that a daily's entry adds to."""
    return _periods(day, suits, entry.marks, scoring.is_for_bots(entry.board))


@lru_cache(1024)
def _periods(day: date, suits: int, marks: int, bots: bool) -> list[str]:
    kept = [without for without in scoring.PERIOD_VARIANTS if not marks & without]
    return [scoring.period_board(period, day, suits, each, bots=bots) for period in scoring.Period for each in kept]


def add(totals: Totals, entry: Values, day: date, suits: int) -> None:
    """Count a daily's entry. A total is reached at the time of its latest result, which breaks ties."""
    guest = entry.marks & Mark.GUEST.value
    for board in periods_counting(entry, day, suits):
        at, points, played, wins = entry.at, entry.points, 1, entry.wins
        if so_far := totals.get((board, entry.player_id)):
            at, points, played, wins = max(at, so_far.at), points + so_far.points, 1 + so_far.played, wins + so_far.wins
        band, sort = scoring.place_of_points(points)
        total = Values(board, entry.player_id, None, band, sort, at, guest, points, played, wins)
        totals[board, entry.player_id] = total


def summed(player_ids: Iterable[int]) -> Totals:
    """These players' totals, from their stored entries on dailies."""
    totals: Totals = {}
    dailies = Entry.objects.filter(player__in=player_ids, game__deal__day__isnull=False).order_by("pk")
    for *entry, day, suits in dailies.values_list(*Values._fields, "game__deal__day", "game__deal__suits"):
        add(totals, Values(*entry), day, suits)
    return totals


def stored_totals(player_ids: Iterable[int], boards: Iterable[str] | None = None) -> Totals:
    stored = Entry.objects.filter(player__in=player_ids)
    stored = stored if boards is None else stored.filter(board__in=boards)
    # No filter on a null game here. Most rows have none, yet the query planner would choose that column's index.
    rows = map(Values._make, stored.values_list(*Values._fields))
    return {(row.board, row.player_id): row for row in rows if row.game_id is None}
