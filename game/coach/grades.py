"""How hard a deck is for a player who cannot see its hidden cards."""

from collections.abc import Sequence
from enum import StrEnum

from game.cards import Card, suit_count
from game.coach.bots import Bot
from game.table import FACE_DOWN, RUNS_TO_WIN, lay_out

_GAMES = 8
_PANELS = {1: (3, 85), 2: (30, 15), 4: (60, 10)}
"""By suit count, the positions and haste of bots whose games differ much from deck to deck."""
_BOUNDS = {1: (41, 61), 2: (41, 62), 4: (25, 35)}
"""The ease that parts the thirds of random decks."""


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def grade(deck: Sequence[Card]) -> Grade:
    """Among decks of its suit count, of which about a third get each. Raises `Malformed` unless it is a whole pack."""
    found, (low, high) = ease(deck), _BOUNDS[suit_count(deck)]
    return Grade.HARD if found < low else Grade.MEDIUM if found < high else Grade.EASY


def ease(deck: Sequence[Card]) -> int:
    """From 0 to 100: how far a panel of cheap bots gets, half by cards turned and half by runs."""
    start, (positions, haste) = lay_out(deck), _PANELS[suit_count(deck)]
    ends = [Bot(positions, haste, seed=seed).play(start)[1] for seed in range(_GAMES)]
    progress = sum(RUNS_TO_WIN * table.turned + FACE_DOWN * len(table.runs) for table in ends)
    return 50 * progress // (_GAMES * RUNS_TO_WIN * FACE_DOWN)
