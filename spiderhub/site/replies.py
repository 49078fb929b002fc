from datetime import date, datetime
from typing import Annotated

from msgspec import Struct

from spiderhub.accounts.replies import Player
from spiderhub.core.replies import NextPage, Path, Timestamp, about
from spiderhub.deals.replies import Deal
from spiderhub.play.replies import Counts
from spiderhub.rivals.replies import RivalGame


class Me(Struct):
    player: Annotated[Player | None, about("Null for a visitor.")]
    unnamed: Annotated[bool, about("A guest who still has the name that they were given.")]
    today: date
    next_daily_at: Timestamp


class MatchRecord(Struct):
    won: int
    drawn: int
    lost: int


class SuitStatistics(Struct):
    played: int
    won: int
    win_rate: Annotated[int | None, about("A whole percentage.")]
    win_streak: int
    best_win_streak: int
    strict_played: int
    strict_won: int
    best_score: int | None
    fewest_moves: int | None
    best_ms: int | None
    matches: Annotated[MatchRecord, about("Matches count here, and in no other figure.")]


class Statistics(Struct):
    suits: Annotated[dict[str, SuitStatistics], about("By suit count.")]


class OwnGame(Counts):
    id: str
    url: Path
    socket: Path
    ranked: bool
    strict_required: Annotated[bool, about("A peek or a hint is refused.")]
    deal: Deal
    struck: bool
    played_on: Annotated[bool, about("It began partway through another game or a solution.")]
    created_at: datetime
    ended_at: datetime | None


class OwnGames(Struct):
    games: list[OwnGame]
    next: NextPage


class RecapDeal(Struct):
    suits: int
    game: Annotated[str, about("The asker's.")]
    rank: int
    total: int
    winner: Annotated[str, about("The name at the top of the board.")]
    rivals: list[RivalGame]


class Recap(Struct):
    day: Annotated[date | None, about("Null if the asker has a result on no closed daily.")]
    deals: list[RecapDeal]


class SeenRecap(Struct):
    day: date
