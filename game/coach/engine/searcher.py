"""Putting a view to the compiled code, and reading its answer."""

from functools import cache
from threading import Lock
from typing import Any

import numpy as np
from numba import typeof

from game.actions import COLUMNS, Deal, Move
from game.cards import DECK_SIZE, RANK_OF, SUITS
from game.coach.engine.compiling import machine_code
from game.coach.engine.playout import play_out
from game.coach.engine.search import STUCK, WON, plan
from game.coach.engine.workspace import new_workspace
from game.coach.terms import STAGES, TERMS
from game.coach.weights import Weights, shipped_weights
from game.table import FACE_DOWN, MOST_DOWN
from game.view import ColumnView, View

_CODES = {card: 16 * SUITS.index(card[1]) + rank for card, rank in RANK_OF.items()}
_CARDS = {code: card for card, code in _CODES.items()}


class Searcher:
    """Plays a pack of `suits` by `weights`. A process's searchers share one workspace, one thread at a time."""

    _space, _lock = new_workspace(), Lock()

    def __init__(self, suits: int, weights: Weights) -> None:
        self._suits = suits
        rows = [tuple(weights[name][deals] for name in TERMS) for deals in range(STAGES)]
        self._weights = np.array(rows, self._space["weights"].dtype)

    def search(self, view: View, positions: int) -> tuple[tuple[Move | Deal, ...], int, bool, int]:
        """The fields of a `Line`."""
        space = self._space
        with self._lock:
            self._set_table(view, turns_first=False)
            _load(plan, int)(space, positions)
            actions: list[Move | Deal] = [Move(*move) for move in space["line"][: space["length"]].tolist()]
            cost, looked_at = int(space["best_cost"]), int(space["looked_at"])
            if WON // 2 < cost < STUCK // 2 and not space["nodes"][space["best"]]["turning"]:
                actions.append(Deal())
        return tuple(actions), cost, cost > STUCK // 2, looked_at

    def play_out(self, view: View, seed: int, positions: int, *, dealing: bool = False) -> View:
        """Where a game from `view` ends, if `seed` orders the cards that it does not show."""
        table = self._space["table"]
        with self._lock:
            self._set_table(view, turns_first=True)
            _load(play_out, int, int, bool)(self._space, seed, positions, dealing)
            piles = zip(table["down"].tolist(), table["cards"], table["size"].tolist(), strict=True)
            columns = tuple(
                ColumnView(down, tuple(map(_CARDS.__getitem__, up[:size].tolist()))) for down, up, size in piles
            )
            runs = tuple(suit for suit, count in zip(SUITS, table["runs"].tolist(), strict=True) for _ in range(count))
            return View(columns, COLUMNS * int(table["deals"]), runs, FACE_DOWN - sum(down for down, _ in columns))

    def _set_table(self, view: View, *, turns_first: bool) -> None:
        """`turns_first` says that each bare face-down card will be turned before any search."""
        space, table = self._space, self._space["table"]
        cards = b"".join([bytes([_CODES[card] for card in up]).ljust(DECK_SIZE, b"\0") for _, up in view.columns])
        table["cards"] = np.frombuffer(cards, np.uint8).reshape(COLUMNS, DECK_SIZE)
        table["size"], table["runs"] = [len(up) for _, up in view.columns], [view.runs.count(suit) for suit in SUITS]
        # Compiled code checks no bounds, and a table from a file can have more cards face down than a game could.
        table["down"] = [min(down, MOST_DOWN + (turns_first and not up)) for down, up in view.columns]
        table["deals"] = min(view.stock // COLUMNS, STAGES - 1)
        table["suits"], space["weights"], space["looked_at"] = self._suits, self._weights, 0


@cache
def shipped_searcher(suits: int) -> Searcher:
    return Searcher(suits, shipped_weights(suits))


@cache
def _load(function: Any, *arguments: type) -> Any:
    """Its machine code. Calling that skips Numba's look at the workspace's type, which outlasts most searches."""
    examples = Searcher._space, *(kind() for kind in arguments)
    return machine_code(function, tuple(map(typeof, examples)))
