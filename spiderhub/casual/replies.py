from typing import Annotated, Self

from msgspec import Struct

from game import Status
from game.coach import Grade
from spiderhub.core.replies import SuitCount, about
from spiderhub.deals.models import Deal
from spiderhub.play.frames import Card


class CasualDeal(Struct):
    id: str
    suits: SuitCount
    deck: list[Card]
    grade: Grade | None

    @classmethod
    def of(cls, deal: Deal) -> Self:
        return cls(id=deal.pk, suits=deal.suits, deck=list(deal.cards), grade=Grade(deal.grade) if deal.grade else None)


class CasualDeals(Struct):
    deals: list[CasualDeal]


class Owner(Struct):
    id: Annotated[str, about("A label for the player's games on a device. It never changes.")]
    name: str
    merged: Annotated[list[str], about("The ids of the guests who were merged into the player.")]


class CasualOwner(Struct):
    owner: Annotated[Owner | None, about("Null for a visitor.")]


class StoredGame(Struct):
    game: str
    status: Status
    score: int
