from typing import Annotated

from msgspec import Struct

from spiderhub.accounts.replies import Player
from spiderhub.core.replies import NextPage, about


class RatingEntry(Player):
    rank: Annotated[int | None, about("Equal ratings share one. Null for a rating that is not on the board.")]
    bot: bool
    rating: int
    provisional: bool
    matches: int


class RatingBoard(Struct):
    total: int
    entries: list[RatingEntry]
    you: Annotated[RatingEntry | None, about("There even while it is provisional.")]
    next: NextPage
