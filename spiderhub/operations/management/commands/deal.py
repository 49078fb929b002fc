import json
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.cards import SUIT_COUNTS
from game.records import write_record
from spiderhub.core.errors import Refused
from spiderhub.core.ids import is_id
from spiderhub.deals import days, lookup, replies, seeds
from spiderhub.deals.generation import DealSpec, generate
from spiderhub.deals.models import Deal
from spiderhub.operations import migrating


class Command(BaseCommand):
    help = "Make a deal if need be, and print it as a record whose actions are the winning line."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("--daily", metavar="DATE", help='a date such as 2026-12-25, or "today"')
        which.add_argument("--seed", metavar="TEXT")
        which.add_argument("--id", help="a deal's id")
        parser.add_argument("--suits", type=int, choices=SUIT_COUNTS, help="needed with --daily and --seed")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["id"] is None and options["suits"] is None:
            raise CommandError("--suits is needed with --daily and --seed.")
        migrating.prepare()
        try:
            deal = _by_id(options["id"]) if options["id"] is not None else _by_name(options)
        except Refused as refused:
            raise CommandError(refused.message) from None
        line = deal.winning_line
        record = write_record(bytes.fromhex(deal.key), deal.cards, line, [0] * len(line))
        self.stdout.write(json.dumps(record | {"deal": msgspec.to_builtins(replies.Deal.of(deal))}))


def _by_id(deal_id: str) -> Deal:
    if not (is_id(deal_id) and (deal := Deal.objects.filter(pk=deal_id).first())):
        raise CommandError("No deal has that id.")
    return deal


def _by_name(options: dict[str, Any]) -> Deal:
    if options["seed"] is not None:
        typed, suits = options["seed"], options["suits"]
        return lookup.stored_seed(typed, suits) or generate(DealSpec(suits, seed=seeds.normalise(typed)), None)
    day = days.parse_day(options["daily"])
    if not days.FIRST_DAY <= day <= days.LAST_DAY:
        raise CommandError(f"--daily must be between {days.FIRST_DAY} and {days.LAST_DAY}.")
    # Nobody is waiting for a daily that is still to come, so there is time for a better par.
    return generate(DealSpec(options["suits"], day=day), None, thorough=day > days.today())
