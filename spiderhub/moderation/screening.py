"""Looks for signs of a program at play, or of a fed rating, in each result some time after it reaches a board."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from django.db import transaction

import game as rules
from spiderhub.core import locks
from spiderhub.leaderboards.models import Entry
from spiderhub.matches.feeding import fed_ratings
from spiderhub.moderation import lines
from spiderhub.moderation.flags import raise_flags
from spiderhub.moderation.lines import FEWEST_MOVES
from spiderhub.moderation.models import Flag, Sign
from spiderhub.play import logs

INHUMAN_MS = 300
ENTRIES_AT_ONCE = 25

Log = Sequence[tuple[rules.Action, int]]


def signs(log: Log, winning_line: Sequence[rules.Action]) -> Iterator[tuple[Sign, str]]:
    """Each sign that a game shows, with its evidence in words."""
    # Anyone can hold down the undo key. The median passes over the bursts that follow a reconnection.
    redone = _redone(log)
    steps = enumerate(pairwise(log), start=1)
    gaps = [at - was for seq, ((_, was), (action, at)) in steps if isinstance(action, rules.Move) and seq not in redone]
    if len(gaps) >= FEWEST_MOVES and (usual := median(gaps)) < INHUMAN_MS:
        yield Sign.PACE, f"{len(gaps)} moves took a median of {usual:.0f} ms each."

    standing = lines.standing([action for action, _ in log])
    if (same := lines.in_common(list(standing.values()), winning_line)) >= FEWEST_MOVES:
        yield Sign.SOLVER_LINE, f"It follows the first {same} of the {len(winning_line)} actions in the solver's line."


def _redone(log: Log) -> set[int]:
    """The places of actions that only make again what was undone, which takes no thought and one button."""
    line: list[rules.Action] = []
    depth, places = 0, set()
    for place, (action, _) in enumerate(log):
        if isinstance(action, rules.Undo):
            depth = max(depth - 1, 0)
            continue
        if line[depth : depth + 1] == [action]:
            places.add(place)
        else:
            line[depth:] = [action]
        depth += 1
    return places


def screen_next() -> bool:
    """Screen a batch of results, and say whether there was one. It is safe for two processes to do one."""
    waiting = list(
        Entry.objects.filter(screening_due=True).select_related("game__deal", "player").order_by("pk")[:ENTRIES_AT_ONCE]
    )
    if not waiting:
        return False
    # A bot is a program in the open.
    games = [entry.game for entry in waiting if entry.game and not entry.player.is_bot]
    long_enough = [game for game in games if game.seq >= FEWEST_MOVES]
    read = logs.read_many(long_enough)
    flags = [
        Flag(game=game, sign=sign, evidence=evidence)
        for game in long_enough
        if isinstance(log := read[game.pk], logs.Log)
        for sign, evidence in signs(list(zip(*log, strict=True)), game.deal.winning_line)
    ]
    flags += [Flag(game=game, sign=Sign.FED_RATING, evidence=evidence) for game, evidence in fed_ratings(games)]
    raise_flags(flags)
    with transaction.atomic():
        # An entry that is being rewritten is passed over.
        done = locks.claim(Entry.objects.filter(pk__in=[entry.pk for entry in waiting]).only("pk"), ENTRIES_AT_ONCE)
        Entry.objects.filter(pk__in=[entry.pk for entry in done]).update(screening_due=False)
    return True
