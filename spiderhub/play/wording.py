"""A result in words, the same on every page. `js/shared/outcome.js` says the same in scripts."""

from typing import Protocol

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.table import RUNS_TO_WIN
from spiderhub.core.text import clock


class Counted(Protocol):
    """A game, a board's row, a challenge's entry or a reply."""

    @property
    def runs(self) -> int: ...
    @property
    def turned(self) -> int: ...
    @property
    def moves(self) -> int: ...


def outcome(counts: Counted, elapsed_ms: int | None = None) -> str:
    """What games are compared by: "2 runs, 34 turned" or "Won in 112 moves".

    Give `elapsed_ms` where winners are ordered by their time, as in a race: "Won in 4:05".
    """
    if counts.runs < RUNS_TO_WIN:
        text = ngettext("%(runs)s run, %(turned)s turned", "%(runs)s runs, %(turned)s turned", counts.runs)
        return text % {"runs": counts.runs, "turned": counts.turned}
    if elapsed_ms is not None:
        return _("Won in %(time)s") % {"time": clock(elapsed_ms)}
    return ngettext("Won in %(moves)s move", "Won in %(moves)s moves", counts.moves) % {"moves": counts.moves}
