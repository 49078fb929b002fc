"""The guide's illustrations: moments from one real two-suit game, replayed through the rules."""

from typing import NamedTuple

from game import Deal, Game, Move, Table, shuffle

_KEY = bytes([5]) * 32
# A move is three digits: from, to and count.
_LINE = """
    071 191 161 deal 231 231 251 522 deal 291 782 813 762 972 293 281 211 522 561 253 311 934 091 574 624 962 892 186
    717 791 761 615 411 132 934 deal 451 241 671 931 901 191 131 deal 291 294 401 891 311 353 371 361 321 432 303 085
    deal 201 501 584 741 742 073 072 727 825 031 081 302 033 802 831 811 582 315 731 541 591 621 602 065 656 601 681
    691 864 461 475
"""


class Scene(NamedTuple):
    """A table, the columns of it that are shown, and an action to try there."""

    table: Table
    columns: tuple[int, ...]
    action: Move | Deal | None


def _table_after(actions: int) -> Table:
    line = [Deal() if word == "deal" else Move(*map(int, word)) for word in _LINE.split()[:actions]]
    return Game.start(shuffle(_KEY, 2)).replay(line).table


_EVERY_COLUMN = tuple(range(10))
SCENES = {
    "layout": Scene(_table_after(0), _EVERY_COLUMN, None),
    "move": Scene(_table_after(1), (1, 9), Move(1, 9, 1)),
    "deal": Scene(_table_after(3), _EVERY_COLUMN, Deal()),
    "in_suit": Scene(_table_after(41), (7, 1, 9), Move(1, 9, 1)),
    "fill": Scene(_table_after(52), (3, 2), Move(3, 2, 1)),
    "complete": Scene(_table_after(65), (8, 2), Move(8, 2, 5)),
    "run": Scene(_table_after(69), (0, 3), Move(0, 3, 3)),
    "free": Scene(_table_after(75), (7, 3), Move(7, 3, 1)),
    "mixed": Scene(_table_after(88), (3, 4), Move(3, 4, 2)),
}
