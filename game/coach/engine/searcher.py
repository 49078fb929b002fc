"""Putting a view to the compiled code, and reading its answer."""

from functools import cache
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numba import typeof
from numpy.typing import NDArray

from game.actions import COLUMNS, Deal, Move
from game.cards import DECK_SIZE, RANK_OF, SUITS
from game.coach.engine.compiling import machine_code
from game.coach.engine.playout import play_on, shuffle_unseen
from game.coach.engine.search import STUCK, WON, search
from game.coach.engine.workspace import new_workspaces
from game.coach.terms import STAGES, TERMS
from game.coach.weights import Network, Weights, shipped_network, shipped_weights
from game.table import FACE_DOWN, LAID_OUT, MOST_DOWN
from game.view import ColumnView, View

_CODES = {card: 16 * SUITS.index(card[1]) + rank for card, rank in RANK_OF.items()}
_CARDS = {code: card for card, code in _CODES.items()}
_ALL_DOWN = View(
    tuple(ColumnView(len(range(column, LAID_OUT, COLUMNS)), ()) for column in range(COLUMNS)),
    DECK_SIZE - LAID_OUT,
    (),
    0,
)


class Playout(NamedTuple):
    """A game's last view and moves, and what the network was told of the end of each plan that was chosen.

    `cells` has the features of them all, in order. For each plan, `counts` says how many of those belong to each pile
    and then to the table, and `deals` how many deals were left.
    """

    end: View
    moves: int
    cells: NDArray[np.uint16]
    counts: NDArray[np.uint16]
    deals: NDArray[np.uint8]


class Searcher:
    """Plays a pack of `suits`. A process's searchers share one workspace, one thread at a time."""

    _spaces, _lock = new_workspaces(), Lock()
    _space = _spaces[0]

    def __init__(self, suits: int, weights: Weights, network: Network) -> None:
        self._suits, self._network = suits, network.view(self._spaces["network"].dtype)
        rows = [tuple(weights[name][deals] for name in TERMS) for deals in range(STAGES)]
        self._weights = np.array(rows, self._space["weights"].dtype)

    def search(self, view: View, positions: int) -> tuple[tuple[Move | Deal, ...], int, bool, int]:
        """The fields of a `Line`."""
        space = self._space
        with self._lock:
            self._set_table(view, turns_first=False)
            _load(search, int)(self._spaces, positions)
            actions: list[Move | Deal] = [Move(*move) for move in space["line"][: space["length"]].tolist()]
            cost, looked_at = int(space["best_cost"]), int(space["looked_at"])
            if WON // 2 < cost < STUCK // 2 and not space["nodes"][space["best"]]["turning"]:
                actions.append(Deal())
        return tuple(actions), cost, cost > STUCK // 2, looked_at

    def play_out(self, seed: int, positions: int) -> Playout:
        """A whole game, on the cards that `seed` shuffles."""
        space, table = self._space, self._space["table"]
        cells, ends, deals, going = [], [], [], True
        with self._lock:
            self._set_table(_ALL_DOWN, turns_first=True)
            _load(shuffle_unseen, int)(self._spaces, seed)
            while going:
                going = _load(play_on, int)(self._spaces, positions)
                if count := space["noted_count"]:
                    cells.append(space["noted"][:count].copy())
                    ends.append(space["noted_ends"].copy())
                    deals.append(table["deals"])
            end, moves = self._view(), int(space["moves"])
        return Playout(end, moves, np.concatenate(cells), np.diff(ends, prepend=np.uint16(0)), np.array(deals))

    def _view(self) -> View:
        table = self._space["table"]
        piles = zip(table["down"].tolist(), table["cards"], table["size"].tolist(), strict=True)
        columns = tuple(
            ColumnView(down, tuple(_CARDS[code] for code in up[:size].tolist())) for down, up, size in piles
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
        self._spaces["network"] = self._network


@cache
def shipped_searcher(suits: int) -> Searcher:
    return Searcher(suits, shipped_weights(suits), shipped_network(suits))


@cache
def _load(function: Any, *arguments: type) -> Any:
    """Its machine code. Calling that skips Numba's look at the workspace's type, which outlasts most searches."""
    examples = Searcher._spaces, *(kind() for kind in arguments)
    return machine_code(function, tuple(map(typeof, examples)))
