from datetime import date, datetime
from typing import Annotated, Any, TypedDict

from spiderhub.accounts.openapi import Player
from spiderhub.core.openapi import NextPage, Operation, about
from spiderhub.play.openapi import Counts, Game, Strictness
from spiderhub.site import api


class Me(TypedDict):
    player: Annotated[Player | None, about("Null for a visitor.")]
    today: date
    next_daily_at: datetime


class MatchRecord(TypedDict):
    won: int
    drawn: int
    lost: int


class SuitStatistics(TypedDict):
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


class Statistics(TypedDict):
    suits: Annotated[dict[str, SuitStatistics], about("By suit count.")]


class OwnGame(Game, Counts, Strictness):
    struck: bool
    played_on: Annotated[bool, about("It began partway through another game or a solution.")]
    created_at: datetime
    ended_at: datetime | None


class OwnGames(TypedDict):
    games: list[OwnGame]
    next: NextPage


OPERATIONS = {
    api.me: Operation("Who is asking, and the site's day. It sets the CSRF cookie", Me, name="accounts_me"),
    api.statistics: Operation("One's own statistics, casual games included", Statistics),
    api.games: Operation("One's own games, newest first", OwnGames, query=(api.GamesWanted,)),
    api.description: Operation("This description", dict[str, Any]),
}
