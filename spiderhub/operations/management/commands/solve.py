import json
import time
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from game import Malformed, action_to_json
from game.deck_files import LAYOUTS, has_stock_apart, read_tables
from game.solver import Outcome, shorten, solve
from game.table import Table
from spiderhub.operations.inputs import read_text


class Command(BaseCommand):
    help = f"Solve decks, and print one JSON line for each. {LAYOUTS}."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a file of decks, or - for standard input")
        parser.add_argument("--seconds", type=float, default=10, help="the time allowed for each deck (default: 10)")
        parser.add_argument("--shorten", action="store_true", help="spend the rest of the time on a shorter win")
        parser.add_argument("--stock-from-end", action="store_true", help="deal a deck's last ten cards first")

    def handle(
        self, *args: Any, file: str, seconds: float, shorten: bool, stock_from_end: bool, **options: Any
    ) -> None:
        if not seconds > 0:
            raise CommandError("--seconds must be more than 0.")
        try:
            text = read_text(file)
        except Malformed as error:
            raise CommandError(error) from None
        try:
            tables = read_tables(text, stock_from_end=stock_from_end)
        except Malformed as error:
            raise CommandError(f"{error}. {LAYOUTS}.") from None
        if not tables:
            raise CommandError(f"the file {'holds no deck' if text.strip() else 'is empty: no deck'}. {LAYOUTS}.")
        if not stock_from_end and has_stock_apart(text):
            self.stderr.write("The stock is dealt from the start of its line. For the reverse, add --stock-from-end.")
        # With disable=None the bar is drawn only on a terminal.
        with tqdm(total=len(tables), unit="deck", disable=None, leave=False, miniters=0) as progress:
            for table in tables:
                line = json.dumps(_solve(table, seconds, shorten, progress))
                with progress.external_write_mode():
                    self.stdout.write(line)
                    self.stdout.flush()
                progress.update()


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
