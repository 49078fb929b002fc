from typing import Annotated, TypedDict

from game import Status
from game.coach import Goal, Grade
from game.hints import Reason
from spiderhub.casual import api
from spiderhub.casual.receiving import SentGame
from spiderhub.core.json_views import Suits
from spiderhub.core.openapi import Operation, about
from spiderhub.play.openapi import Action, Card


class CasualDeal(TypedDict):
    id: str
    suits: Suits
    deck: list[Card]
    grade: Grade | None


class CasualDeals(TypedDict):
    deals: list[CasualDeal]


class Owner(TypedDict):
    id: Annotated[str, about("A label for the player's games on a device. It never changes.")]
    name: str
    merged: Annotated[list[str], about("The ids of the guests who were merged into the player.")]


class CasualOwner(TypedDict):
    owner: Annotated[Owner | None, about("Null for a visitor.")]


class StoredGame(TypedDict):
    game: str
    status: Status
    score: int


class Plan(TypedDict):
    """What the first hint begins."""

    actions: list[Action]
    steps: int
    goal: Goal
    runs: Annotated[int, about("The runs that it completes.")]
    joins: Annotated[int, about("The joins in suit that it gains, or loses.")]
    empty_before: int
    empty_after: int


class Hints(TypedDict):
    actions: Annotated[list[Action], about("Best first. None means a dead end.")]
    reasons: list[Reason]
    plan: Plan | None


OPERATIONS = {
    api.deals: Operation("Deals for a client to play, with their decks", CasualDeals, query=(api.WantedDeals,)),
    api.games: Operation("Store a casual game. Sending it again stores nothing more", StoredGame, SentGame),
    api.owner: Operation("Whose casual games the asker may send", CasualOwner),
    api.hints: Operation("Hints for a casual game as it stands", Hints, api.Position),
}
