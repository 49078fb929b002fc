"""Lays a scene out for site/guide/figure.html. Lengths are in the picture's own units, where a card is 44 by 60."""

from dataclasses import dataclass
from functools import cache

from game import Deal, Move, Table
from game.table import advance, refusal
from spiderhub.site.guide.scenes import SCENES

_COLUMN_STEP, _CARD_HEIGHT, _DOWN_STEP, _UP_STEP = 50, 60, 6, 19


@dataclass(frozen=True)
class Card:
    """A face-down card has no rank or suit."""

    x: int
    y: int
    rank: str = ""
    suit: str = ""
    marked: bool = False


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    places: tuple[int, ...]
    cards: tuple[Card, ...]
    deals_left: tuple[int, ...]


@dataclass(frozen=True)
class Figure:
    """There is no `after` if the scene has no action, or if the rules refuse it."""

    before: Picture
    after: Picture | None
    refused: bool
    whole: bool


def _picture(table: Table, columns: tuple[int, ...], marks: dict[int, int]) -> Picture:
    """`marks` gives, for a column, how many of its top cards stand out."""
    places = tuple(range(0, len(columns) * _COLUMN_STEP, _COLUMN_STEP))
    cards = []
    for x, index in zip(places, columns, strict=True):
        down, up = table.columns[index]
        cards += [Card(x, depth * _DOWN_STEP) for depth in range(len(down))]
        for depth, (rank, suit) in enumerate(map(tuple, up)):
            y = len(down) * _DOWN_STEP + depth * _UP_STEP
            cards.append(Card(x, y, rank.replace("T", "10"), suit, depth >= len(up) - marks.get(index, 0)))
    height = max(card.y for card in cards) + _CARD_HEIGHT
    deals_left = tuple(places[-1] + 14 - 7 * deal for deal in range(len(table.stock) // len(table.columns)))
    return Picture(len(columns) * _COLUMN_STEP, height + 6, places, tuple(cards), deals_left)


@cache
def figure(name: str) -> Figure:
    table, columns, action = SCENES[name]
    whole = len(columns) == len(table.columns)
    before = _picture(table, columns, {action.source: action.count} if isinstance(action, Move) else {})
    if action is None or refusal(table, action):
        return Figure(before, None, action is not None, whole)
    moved, _ = advance(table, action)
    marks = dict.fromkeys(columns, 1) if isinstance(action, Deal) else {action.target: action.count}
    return Figure(before, _picture(moved, columns, marks), False, whole)
