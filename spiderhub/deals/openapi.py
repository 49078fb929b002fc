from datetime import date
from typing import Annotated, TypedDict

from game.coach import Grade
from spiderhub.core.json_views import Suits
from spiderhub.core.openapi import Operation, Path, about
from spiderhub.deals import api

Day = Annotated[str, about("A date such as 2026-12-25, or `today`.")]


class Deal(TypedDict):
    """A shuffle that can be won."""

    id: str
    url: Path
    suits: Suits
    day: Annotated[date | None, about("A daily's.")]
    seed: Annotated[str | None, about("A private deal's is null until it closes.")]
    commitment: Annotated[str, about("The SHA-256 of the key that shuffled it.")]
    par: Annotated[int | None, about("The moves in the solver's win.")]
    casual: bool
    grade: Annotated[Grade | None, about("Of a daily or a casual deal, for its suit count. Null until it is known.")]


class Dailies(TypedDict):
    deals: list[Deal]


OPERATIONS = {api.dailies: Operation("A day's deals, one for each suit count", Dailies, path={"day": Day})}
