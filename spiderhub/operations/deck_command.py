"""What the commands that work through a file of decks share."""

import json
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from game import Malformed, Table
from game.deck_files import LAYOUTS, has_stock_apart, read_tables
from spiderhub.operations.inputs import read_text


class DeckCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a file of decks, or - for standard input")
        parser.add_argument("--stock-from-end", action="store_true", help="deal a deck's last ten cards first")

    def read_tables(self, file: str, stock_from_end: bool) -> list[Table]:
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
        return tables

    def print_each(self, tables: list[Table], answer: Callable[[Table, Any], dict[str, object]]) -> None:
        """A line of JSON for each table. `answer` also gets the progress bar."""
        # With disable=None the bar is drawn only on a terminal.
        with tqdm(total=len(tables), unit="deck", disable=None, leave=False, miniters=0) as progress:
            for table in tables:
                line = json.dumps(answer(table, progress))
                with progress.external_write_mode():
                    self.stdout.write(line)
                    self.stdout.flush()
                progress.update()
