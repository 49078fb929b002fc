from typing import Annotated, TypedDict

from spiderhub.accounts.openapi import Player
from spiderhub.challenges.openapi import Challenge
from spiderhub.core.json_views import Suits
from spiderhub.core.openapi import NextPage, Operation, about
from spiderhub.leaderboards.paging import Paging
from spiderhub.matches import api
from spiderhub.matches.boards import Filters


class RatingEntry(Player):
    rank: Annotated[int | None, about("Equal ratings share one. Null for a rating that is not on the board.")]
    bot: bool
    rating: int
    provisional: bool
    matches: int


class RatingBoard(TypedDict):
    total: int
    entries: list[RatingEntry]
    you: Annotated[RatingEntry | None, about("There even while it is provisional.")]
    next: NextPage


OPERATIONS = {
    api.ask: Operation("Ask for a match, or find the open one that one is in", Challenge, api.NewMatch),
    api.board: Operation("The ratings in a suit count", RatingBoard, query=(Filters, Paging), path={"suits": Suits}),
}
