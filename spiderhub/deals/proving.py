"""Finds a shuffle that can be won. This runs in a solver process, so it imports no Django."""

import hmac
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from game import Deal, Game, Move, Status, shuffle
from game.cards import Deck
from game.gentle import is_gentle
from game.solver import prove, solve
from game.table import lay_out

QUICK_POSITIONS = 10_000
"""Under half a second, so that even after a few shuffles have failed, whoever waits has cards within two."""


class Proof(NamedTuple):
    key: bytes
    deck: Deck
    line: tuple[Move | Deal, ...]
    par: int


def key_for(secret: str, name: str, attempt: int) -> bytes:
    return hmac.digest(secret.encode(), f"{attempt}:{name}".encode(), "sha256")


def find_winnable(secret: str, name: str, suits: int, thorough: bool) -> Proof:
    """The first shuffle for `name` that the solver wins. `thorough` shortens the line, and never changes the cards."""
    keys = (key_for(secret, name, attempt) for attempt in count())
    while (line := prove(deck := shuffle(key := next(keys), suits), thorough=False)) is None:
        continue
    if thorough:
        line = min(line, prove(deck, thorough=True) or line, key=len)
    return _checked(key, deck, line)


def find_quick_win(secret: str, name: str, suits: int) -> Proof:
    """For a deal that has no par: the solver's first win as it stands, and less patience with each shuffle."""
    return _first_quick_win(secret, name, suits, lambda _: True)


def find_gentle(secret: str, name: str, suits: int) -> Proof:
    """The same, among gentle shuffles. Only one suit has any."""
    return _first_quick_win(secret, name, suits, is_gentle)


def _first_quick_win(secret: str, name: str, suits: int, is_wanted: Callable[[Deck], bool]) -> Proof:
    keys = (key_for(secret, name, attempt) for attempt in count())
    while True:
        deck = shuffle(key := next(keys), suits)
        if is_wanted(deck) and (line := solve(lay_out(deck), positions=QUICK_POSITIONS).actions):
            return _checked(key, deck, line)


def _checked(key: bytes, deck: Deck, line: tuple[Move | Deal, ...]) -> Proof:
    if Game.start(deck).replay(line).status is not Status.WON:
        raise AssertionError("the solver's line does not win")
    return Proof(key, deck, line, sum(isinstance(action, Move) for action in line))
