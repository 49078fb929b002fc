from typing import TypedDict

import msgspec

from spiderhub.accounts.openapi import Player
from spiderhub.core.json_views import Suits
from spiderhub.core.openapi import NextPage, Operation
from spiderhub.deals.openapi import Day
from spiderhub.leaderboards import api, paging
from spiderhub.leaderboards.boards import Filters
from spiderhub.leaderboards.scoring import Period
from spiderhub.play.openapi import Entry, Percentile, Yardstick


class _Page(TypedDict):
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


class _When(msgspec.Struct):
    day: Day = "today"


OPERATIONS = {
    api.of_deal: Operation("A deal's board", DealBoard, query=(Filters, paging.Paging)),
    api.of_period: Operation(
        "The dailies' points for a week, a month or all time",
        PeriodBoard,
        query=(Filters, paging.Paging, _When),
        path={"period": Period, "suits": Suits},
    ),
}
