import time
from typing import Any

from django.core.management.base import CommandParser

from game import Table, action_to_json
from game.cards import RANKS, suit_count
from game.coach import LEVELS, warm_up
from game.coach.bots import bot_for
from game.deck_files import LAYOUTS
from spiderhub.operations.deck_command import DeckCommand


class Command(DeckCommand):
    help = f"Have a house bot play decks, seeing no hidden card, and print one JSON line for each. {LAYOUTS}."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--level", type=int, choices=LEVELS, default=LEVELS[-1], help="its strength (default: 5)")

    def handle(self, *args: Any, file: str, level: int, stock_from_end: bool, **options: Any) -> None:
        tables = self.read_tables(file, stock_from_end)
        warm_up()
        self.print_each(tables, lambda table, _progress: _play(table, level))


def _play(table: Table, level: int) -> dict[str, object]:
    began = time.monotonic()
    cards = [*table.stock, *(card for down, up in table.columns for card in down + up)]
    cards += [rank + suit for suit in table.runs for rank in RANKS]
    actions, end = bot_for(suit_count(cards), level).play(table)
    return {
        "outcome": "won" if end.won else "lost",
        "actions": [action_to_json(action) for action in actions],
        "seconds": round(time.monotonic() - began, 3),
    }
