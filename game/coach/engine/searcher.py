"""Putting a view to the compiled search, and reading its answer."""

from collections.abc import Collection
from functools import cache
from threading import Lock

import numpy as np
from numba import int64, typeof

from game.actions import COLUMNS, Deal, Move
from game.cards import DECK_SIZE, RANK_OF, SUITS, Card
from game.coach.engine.compiling import one_process_at_a_time
from game.coach.engine.search import STUCK, WON, plan
from game.coach.engine.workspace import new_workspace
from game.coach.weights import shipped_weights
from game.view import View

CODES = {card: 16 * SUITS.index(card[1]) + rank for card, rank in RANK_OF.items()}


class Searcher:
    """Holds a workspace, and lends it to one thread at a time."""

    def __init__(self) -> None:
        self._space, self._lock, self._suits = new_workspace(), Lock(), 0
        with one_process_at_a_time():
            self._plan = plan.compile((typeof(self._space), int64))  # type: ignore[attr-defined]

    def search(
        self, view: View, positions: int, overlooked: Collection[Card]
    ) -> tuple[tuple[Move | Deal, ...], int, bool, int]:
        """The fields of a `Line`."""
        space = self._space
        with self._lock:
            self._set_table(view)
            space["overlooked"], space["looked_at"] = sum(1 << CODES[card] for card in overlooked), 0
            self._plan(space, positions)
            actions: list[Move | Deal] = [Move(*move) for move in space["line"][: space["length"]].tolist()]
            cost, looked_at = int(space["best_cost"]), int(space["looked_at"])
            if WON // 2 < cost < STUCK // 2 and not space["nodes"][space["best"]]["turning"]:
                actions.append(Deal())
        return tuple(actions), cost, cost > STUCK // 2, looked_at

    def _set_table(self, view: View) -> None:
        table = self._space["table"]
        cards = b"".join([bytes([CODES[card] for card in up]).ljust(DECK_SIZE, b"\0") for _, up in view.columns])
        table["cards"] = np.frombuffer(cards, np.uint8).reshape(COLUMNS, DECK_SIZE)
        table["size"], table["down"] = [len(up) for _, up in view.columns], [down for down, _ in view.columns]
        table["runs"], table["deals"] = [view.runs.count(suit) for suit in SUITS], view.stock // COLUMNS
        # A view does not say how many suits the pack has, but the first ten cards nearly always show it.
        last_suit = max([max(cards) >> 4, *map(SUITS.index, view.runs)])
        if (suits := (1, 2, 4, 4)[last_suit]) != self._suits:
            self._suits = table["suits"] = suits
            shipped = shipped_weights(suits)
            self._space["weights"], self._space["knobs"][:8] = shipped["weights"], shipped["knobs"]


searcher = cache(Searcher)
