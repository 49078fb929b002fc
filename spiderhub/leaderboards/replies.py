from typing import Annotated, Literal

from msgspec import Struct

from game import Status
from spiderhub.accounts.replies import Player
from spiderhub.core.replies import NextPage, about
from spiderhub.play.replies import Entry

Percentile = Annotated[int | None, about("The percentage of the others that the asker is ahead of.")]


class Yardstick(Struct):
    """How a house bot did on a daily. It has no rank."""

    level: int
    name: str
    status: Status
    runs: int
    turned: int
    moves: int
    you: Annotated[Literal["ahead", "level", "behind"] | None, about("Where the asker's ended game stands beside it.")]


class _Page(Struct):
    total: int
    percentile: Percentile
    next: NextPage


class DealBoard(_Page):
    entries: list[Entry]
    you: Entry | None
    yardsticks: list[Yardstick]


class PeriodEntry(Player):
    rank: int
    points: int
    played: int
    wins: int


class PeriodBoard(_Page):
    entries: list[PeriodEntry]
    you: PeriodEntry | None
