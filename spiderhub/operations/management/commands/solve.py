import time
from typing import Any

from django.core.management.base import CommandError, CommandParser

from game import action_to_json
from game.deck_files import LAYOUTS
from game.solver import Outcome, shorten, solve
from game.table import Table
from spiderhub.operations.deck_command import DeckCommand


class Command(DeckCommand):
    help = f"Solve decks, and print one JSON line for each. {LAYOUTS}."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seconds", type=float, default=10, help="the time allowed for each deck (default: 10)")
        parser.add_argument("--shorten", action="store_true", help="spend the rest of the time on a shorter win")

    def handle(
        self, *args: Any, file: str, seconds: float, shorten: bool, stock_from_end: bool, **options: Any
    ) -> None:
        if not seconds > 0:
            raise CommandError("--seconds must be more than 0.")
        tables = self.read_tables(file, stock_from_end)
        self.print_each(tables, lambda table, progress: _solve(table, seconds, shorten, progress))


def _solve(table: Table, seconds: float, shorter: bool, progress: Any) -> dict[str, object]:
    began = time.monotonic()

    def out_of_time() -> bool:
        progress.update(0)
        return time.monotonic() - began >= seconds

    solution = solve(table, stop=out_of_time)
    actions = solution.actions
    if shorter and solution.outcome is Outcome.WON:
        actions = shorten(table, actions, stop=out_of_time)
    return {
        "outcome": solution.outcome,
        "actions": [action_to_json(action) for action in actions],
        "seconds": round(time.monotonic() - began, 3),
    }
