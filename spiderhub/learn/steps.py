"""The tutorial's steps: each is a small table, and what the learner does on it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game import Deal, Move, Table
from game.table import Column


class Task(NamedTuple):
    """A `refused` action is one that the learner tries in order to see the rules forbid it."""

    text: str
    action: Move | Deal
    refused: bool = False


class Step(NamedTuple):
    """`rule` is shown once the tasks are done."""

    title: str
    table: Table
    tasks: list[Task]
    rule: str


def _table(columns: str, stock: str = "") -> Table:
    """Commas part the ten columns. In a column, the cards before a bar are face down."""
    piles = (column.rpartition("|") for column in columns.split(","))
    return Table(tuple(Column(tuple(down.split()), tuple(up.split())) for down, _bar, up in piles), (*stock.split(),))


def steps() -> list[Step]:
    """In the active language. Where every column is filled, most cards are of odd rank, so that they have no move."""
    return [
        Step(
            _("Move a card"),
            _table(",,, 6S,,, 7S,,,"),
            [Task(_("Put the 6 on the 7. Drag it there, or just tap it."), Move(3, 6, 1))],
            _("A card goes on a card that is one higher."),
        ),
        Step(
            _("Move a run"),
            _table(",,, 8S 7S 6S,,, 9S,,,"),
            [Task(_("Cards in order are a run. Take this one by the 8, and put it on the 9."), Move(3, 6, 3))],
            _("A run moves together, like one card."),
        ),
        Step(
            _("Turn a card"),
            _table(",, TS,, KS 9S | 4S,,, 5S,,"),
            [
                Task(_("Put the 4 on the 5, and see what lies under it."), Move(4, 7, 1)),
                Task(_("A 9 has turned up. Put it where it fits."), Move(4, 2, 1)),
            ],
            _("A card turns up when you uncover it. Look for such moves first."),
        ),
        Step(
            _("An empty column"),
            _table("5S, JS, 3S, 8S | KS, 9S, AS,, 7S, 3S, 9S"),
            [Task(_("No card is higher than a king. Move the king to the empty column."), Move(3, 6, 1))],
            _("An empty column takes any card or run."),
        ),
        Step(
            _("Deal more cards"),
            _table("5S, JS, 3S, 7S, 9S, AS, KS, 7S, 3S, 9S", stock="4S TS 8S 6S 2S QS QS 6S 2S 8S"),
            [Task(_("No card can move. Tap the stock, the face-down pile in the corner."), Deal())],
            _("The stock deals a card to every column. A game has five deals."),
        ),
        Step(
            _("Fill the gap first"),
            _table("9S, 3S, KS, JS 7S, AS, 5S,, JS, 3S, 9S", stock="8S 2S QS TS 6S 4S 6S 4S 2S 8S"),
            [
                Task(_("One column is empty. Try to deal now."), Deal(), refused=True),
                Task(_("The stock won’t deal while a column is empty. Fill it with the 7."), Move(3, 6, 1)),
                Task(_("Now deal."), Deal()),
            ],
            _("Every column needs a card before you can deal."),
        ),
        Step(
            _("Complete a run"),
            _table(",,, 4S 3S 2S AS,,, KS QS JS TS 9S 8S 7S 6S 5S,,,"),
            [Task(_("Take the short run by the 4, and join it to the long one."), Move(3, 6, 4))],
            _("A run from king to ace leaves the table. Complete eight, and you win."),
        ),
        Step(
            _("Mixed suits"),
            _table(",, 9H,, 8H | 7H,,, 8S,,"),
            [
                Task(_("Harder games have more suits. Put the 7 of hearts on the 8 of spades."), Move(4, 7, 1)),
                Task(_("They fit, but two suits can’t move together. Put the 7 on the 8 of hearts."), Move(7, 4, 1)),
                Task(_("One suit makes a run. Take it by the 8, and put it on the 9."), Move(4, 2, 2)),
            ],
            _("A card goes on any suit, but a run is all of one suit. Now you know every rule."),
        ),
    ]
