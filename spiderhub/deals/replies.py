from datetime import date
from typing import Annotated, Self

from msgspec import Struct

from game.coach import Grade
from spiderhub.core.replies import Path, SuitCount, about
from spiderhub.deals import models

Day = Annotated[str, about("A date such as 2026-12-25, or `today`.")]


class Deal(Struct):
    """A shuffle that can be won."""

    id: str
    url: Path
    suits: SuitCount
    day: Annotated[date | None, about("A daily's.")]
    seed: Annotated[str | None, about("A private deal's is null until it closes.")]
    commitment: Annotated[str, about("The SHA-256 of the key that shuffled it.")]
    par: Annotated[int | None, about("The moves in the solver's win.")]
    casual: bool
    grade: Annotated[Grade | None, about("Of a daily or a casual deal, for its suit count. Null until it is known.")]

    @classmethod
    def of(cls, deal: models.Deal) -> Self:
        """What anyone may know."""
        return cls(
            id=deal.pk,
            url=deal.get_absolute_url(),
            suits=deal.suits,
            day=deal.day,
            seed=deal.public_seed,
            commitment=deal.commitment,
            par=deal.par if deal.has_par else None,
            casual=deal.casual,
            grade=Grade(deal.grade) if deal.grade else None,
        )


class Dailies(Struct):
    deals: list[Deal]
