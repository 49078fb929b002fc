"""Putting a view to the compiled code, and reading its answer."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numba import typeof
from numpy.typing import NDArray

from game.actions import COLUMNS, Deal, Move
from game.cards import DECK_SIZE, RANK_OF, SUIT_COUNTS, SUITS
from game.coach.engine.compiling import machine_code
from game.coach.engine.deciding import decide
from game.coach.engine.judging import STUCK, WON
from game.coach.engine.playout import play
from game.coach.engine.workspace import POINT, new_workspaces
from game.coach.terms import STAGES, TERMS
from game.coach.weights import Network, Weights, shipped_network, shipped_weights
from game.table import FACE_DOWN, MOST_DOWN
from game.view import ColumnView, View

_CODES = {card: 16 * SUITS.index(card[1]) + rank for card, rank in RANK_OF.items()}
_CARDS = {code: card for card, code in _CODES.items()}


class Study(NamedTuple):
    """A game for the network to learn from. `cells` has the features of each of the `notes`, in order."""

    cells: NDArray[np.uint16]
    notes: NDArray[np.void]


class Searcher:
    """A process's searchers share one workspace, one thread at a time."""

    _spaces, _lock = new_workspaces(), Lock()
    _space = _spaces[0]
    _last: ClassVar["Searcher | None"] = None

    def __init__(self, weights: Mapping[int, Weights], network: Network) -> None:
        """`weights` are by suit count. A term that has yet to be fitted counts for nothing."""
        self._network = network.view(self._spaces["network"].dtype)
        by_term = np.array([[weights[suits].get(name, [0] * STAGES) for name in TERMS] for suits in SUIT_COUNTS], "i4")
        self._weights = by_term.swapaxes(1, 2).copy().view(self._spaces["weights"].dtype)[..., 0]

    def search(self, suits: int, view: View, positions: int) -> tuple[tuple[Move | Deal, ...], int, bool, int, int]:
        """The fields of a `Line`."""
        space = self._space
        with self._turn(suits):
            self._set_table(view)
            _load(decide, int)(self._spaces, positions)
            actions: list[Move | Deal] = [Move(*move) for move in space["line"][: space["length"]].tolist()]
            cost, looked_at = int(space["line_cost"]), int(space["looked_at"])
            if not WON < cost < STUCK // 2:
                return tuple(actions), cost, cost != WON, looked_at, 100 * (cost == WON)
            if not space["line_turns"]:
                actions.append(Deal())
            return tuple(actions), cost, False, looked_at, int(space["line_chance"]) // POINT

    def play_out(self, suits: int, seed: int, positions: int) -> tuple[View, int]:
        """The last view of a game on the cards that `seed` shuffles, and its number of moves."""
        with self._turn(suits):
            _load(play, int, int, bool)(self._spaces, seed, positions, False)
            return self._view(), int(self._space["table"]["moves"])

    def study(self, suits: int, seed: int, positions: int) -> Study:
        space = self._space
        with self._turn(suits):
            _load(play, int, int, bool)(self._spaces, seed, positions, True)
            return Study(space["noted"][: space["noted_count"]].copy(), space["notes"][: space["note_count"]].copy())

    @contextmanager
    def _turn(self, suits: int) -> Iterator[None]:
        with self._lock:
            if Searcher._last is not self:
                self._spaces["weights"], self._spaces["network"], Searcher._last = self._weights, self._network, self
            self._space["table"]["suits"], self._space["looked_at"], self._space["noted_count"] = suits, 0, 0
            yield

    def _view(self) -> View:
        table = self._space["table"]
        piles = zip(table["down"].tolist(), table["cards"], table["size"].tolist(), strict=True)
        columns = tuple(
            ColumnView(down, tuple(_CARDS[code] for code in up[:size].tolist())) for down, up, size in piles
        )
        runs = tuple(suit for suit, count in zip(SUITS, table["runs"].tolist(), strict=True) for _ in range(count))
        return View(columns, COLUMNS * int(table["deals"]), runs, FACE_DOWN - sum(down for down, _ in columns))

    def _set_table(self, view: View) -> None:
        table = self._space["table"]
        cards = b"".join([bytes([_CODES[card] for card in up]).ljust(DECK_SIZE, b"\0") for _, up in view.columns])
        table["cards"] = np.frombuffer(cards, np.uint8).reshape(COLUMNS, DECK_SIZE)
        table["size"], table["runs"] = [len(up) for _, up in view.columns], [view.runs.count(suit) for suit in SUITS]
        # Compiled code checks no bounds, and a table from a file can have more cards face down than a game could.
        table["down"] = [min(down, MOST_DOWN) for down, _ in view.columns]
        table["deals"] = min(view.stock // COLUMNS, STAGES - 1)


@cache
def shipped_searcher() -> Searcher:
    return Searcher(shipped_weights(), shipped_network())


@cache
def _load(function: Any, *arguments: type) -> Any:
    """Its machine code. Calling that skips Numba's look at the workspace's type, which outlasts most searches."""
    examples = Searcher._spaces, *(kind() for kind in arguments)
    return machine_code(function, tuple(map(typeof, examples)))
