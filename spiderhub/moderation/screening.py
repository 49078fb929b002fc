"""Looks for signs of a program at play in each result that reaches a board, some time after it has."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from statistics import median

import game as rules
from spiderhub.core.sweeps import Sweep
from spiderhub.leaderboards.models import Entry
from spiderhub.moderation.models import Flag, Screening, Sign

FEWEST_MOVES = 40
"""Fewer moves than this say too little, at any pace and along any line."""

INHUMAN_MS = 300
ENTRIES_AT_ONCE = 100

Log = Sequence[tuple[rules.Action, int]]


def signs(log: Log, winning_line: Sequence[rules.Action]) -> Iterator[tuple[Sign, str]]:
    """Each sign that a game shows, with its evidence in words."""
    # Anyone can hold down the undo key. The median passes over the bursts that follow a reconnection.
    gaps = [at - before for (_, before), (action, at) in pairwise(log) if isinstance(action, rules.Move)]
    if len(gaps) >= FEWEST_MOVES and (usual := median(gaps)) < INHUMAN_MS:
        yield Sign.PACE, f"{len(gaps)} moves took a median of {usual:.0f} ms each."

    side_by_side = zip(_not_undone(log), winning_line, strict=False)
    if (same := len(list(takewhile(lambda pair: pair[0] == pair[1], side_by_side)))) >= FEWEST_MOVES:
        yield Sign.SOLVER_LINE, f"It follows the first {same} of the {len(winning_line)} actions in the solver's line."


def _not_undone(log: Log) -> list[rules.Action]:
    standing: list[rules.Action] = []
    for action, _ in log:
        if isinstance(action, rules.Undo):
            del standing[-1:]
        else:
            standing.append(action)
    return standing


def screen_next() -> bool:
    """Screen a batch of results, and say whether more may be waiting.

    Entries are posted one transaction at a time, so their ids rise in the order of commit and none is passed over.
    Two workers may screen one batch, to the same effect.
    """
    done = Screening.objects.values_list("last_entry", flat=True).first() or 0
    waiting = Entry.objects.filter(pk__gt=done).select_related("game__deal").order_by("pk")
    # A period's entries have no game. Leaving them out in SQL would tempt the database off the primary key.
    entries = list(waiting[:ENTRIES_AT_ONCE])
    flags = [
        Flag(game=game, sign=sign, evidence=evidence)
        for entry in entries
        if (game := entry.game) and game.seq >= FEWEST_MOVES
        for sign, evidence in signs(game.log(), game.deal.winning_line)
    ]
    Flag.objects.bulk_create(flags, ignore_conflicts=True)
    if entries:
        Screening.objects.update_or_create(pk=1, defaults={"last_entry": entries[-1].pk})
    return bool(entries)


sweep = Sweep("screening", screen_next, seconds=30, rest=0.25)
