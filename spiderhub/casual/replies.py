from typing import Annotated, Self

from msgspec import UNSET, Struct, UnsetType

from game import Status
from game.coach import Grade
from spiderhub.core.replies import SuitCount, about
from spiderhub.deals.models import Deal
from spiderhub.play.frames import Action, Card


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
    has_won: Annotated[bool, about("Whether they have ever won a game of any kind.")]


class CasualOwner(Struct):
    owner: Annotated[Owner | None, about("Null for a visitor.")]


class Rescue(Struct):
    undos: Annotated[int | None, about("How many lead back to a position that can be won. Null if none is found.")]
    line: Annotated[list[Action] | UnsetType, about("A win from that position, if it was asked for.")] = UNSET


class StoredGame(Struct):
    game: str
    status: Status
    score: int
