import json
import time
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from game import Malformed, action_to_json
from game.cards import Deck
from game.reading import read_decks
from game.solver import Outcome, shorten, solve
from game.table import lay_out
from spiderhub.operations.inputs import read_text


class Command(BaseCommand):
    help = "Solve decks, one a line, and print one JSON line for each."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a file of decks, or - for standard input")
        parser.add_argument("--seconds", type=float, default=10, help="the time allowed for each deck (default: 10)")
        parser.add_argument("--shorten", action="store_true", help="spend the rest of the time on a shorter win")

    def handle(self, *args: Any, file: str, seconds: float, shorten: bool, **options: Any) -> None:
        if not seconds > 0:
            raise CommandError("--seconds must be more than 0.")
        try:
            decks = read_decks(read_text(file))
        except Malformed as error:
            raise CommandError(error) from None
        if not decks:
            raise CommandError("the file holds no deck")
        # With disable=None the bar is drawn only on a terminal.
        with tqdm(total=len(decks), unit="deck", disable=None, leave=False, miniters=0) as progress:
            for deck in decks:
                line = json.dumps(_solve(deck, seconds, shorten, progress))
                with progress.external_write_mode():
                    self.stdout.write(line)
                    self.stdout.flush()
                progress.update()


def _solve(deck: Deck, seconds: float, shorter: bool, progress: Any) -> dict[str, object]:
    began, table = time.monotonic(), lay_out(deck)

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
