"""How an ended game went along, as counts. It paces a house bot, lets a finished rival be a ghost, and is compared."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

import game as rules
from spiderhub.core.errors import Refused
from spiderhub.play import logs
from spiderhub.play.entries import Counts
from spiderhub.play.models import Game

MOST_ACTIONS = 2000
"""A longer game would hold up a socket's load, so it is no ghost."""


class Milestone(NamedTuple):
    """A game in play, after `seq` actions."""

    seq: int
    counts: Counts


_START = Milestone(0, Counts(rules.Status.PLAYING.value, 0, 0, 500, 0, 0, 0, 0, 0))


def counts_at(played: rules.Game, clock_ms: int) -> Counts:
    """Hints are not in a log, so these have none."""
    return Counts(
        played.status.value, *played.best, played.score, played.moves, played.undos, played.peeks, 0, clock_ms
    )


@lru_cache(512)
def milestones(game_id: str, seq: int) -> tuple[Milestone, ...]:
    """The start, and each of the first `seq` actions that came further than any before it without ending the game."""
    found = [_START]
    try:
        game = Game.objects.by_id(game_id)
        played, log = rules.Game.start(game.deal.cards), logs.read(game)
        for action, at_ms in zip(log.actions[:seq], log.times_ms, strict=False):
            best, played = played.best, played.apply(action)
            if played.best > best and played.status is rules.Status.PLAYING:
                found.append(Milestone(played.seq, counts_at(played, at_ms)))
    except (Refused, logs.Damaged, rules.Illegal):
        pass  # Deleted just now, or damaged, which the audit reports.
    return tuple(found)


def at(game_id: str, seq: int, clock_ms: int) -> Milestone:
    """The last milestone that had been reached by `clock_ms`."""
    found = milestones(game_id, seq)
    return found[bisect_right(found, max(0, clock_ms), key=lambda each: each.counts.elapsed_ms) - 1]


def ghost(game_id: str, seq: int) -> list[tuple[int, int, int]] | None:
    """The clock, the runs and the cards turned at each milestone."""
    if seq > MOST_ACTIONS:
        return None
    return [(counts.elapsed_ms, counts.runs, counts.turned) for _, counts in milestones(game_id, seq)]


def by_move(game: Game) -> list[tuple[int, int, int]]:
    """The moves, the runs and the cards turned at each milestone of an ended game, and then its result."""
    points = [(counts.moves, counts.runs, counts.turned) for _, counts in milestones(game.pk, game.seq)]
    result = (game.moves, game.runs, game.turned)
    return points if points[-1] == result else [*points, result]
