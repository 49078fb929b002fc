import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from game import Malformed
from game.records import Untrue, result_of, verify
from spiderhub.operations.inputs import read_text


class Command(BaseCommand):
    help = "Replay a game's record and print its result. Exits 1, naming the first wrong part, if it is not true."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a record, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            self.stdout.write(json.dumps(result_of(verify(read_text(file)))))
        except (Malformed, Untrue) as error:
            raise CommandError(error) from None
