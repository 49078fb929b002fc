"""Where a challenge leaves the person who is looking at it."""

from enum import StrEnum
from typing import Literal

from game import Status
from spiderhub.challenges.standings import Standings
from spiderhub.play.models import Game


class Stage(StrEnum):
    INVITED = "invited"
    """No seat, and one is free."""
    LOBBY = "lobby"
    READY = "ready"
    """A seat, and no game yet."""
    PLAYING = "playing"
    FINISHED = "finished"
    FULL = "full"
    LATE = "late"
    """The race has started, or the daily's day is over."""
    CLOSED = "closed"


def stage_of(standings: Standings, *, seated: bool, game: Game | None, kept: int) -> Stage:
    """`game` is the viewer's entry, which on a friendly deal can outlast the challenge. `kept` seats are others'."""
    challenge = standings.challenge
    if not challenge.is_open:
        return Stage.CLOSED
    if game:
        return Stage.FINISHED if game.has_ended else Stage.PLAYING
    if not challenge.takes_players:
        return Stage.LATE
    if seated:
        return Stage.LOBBY if challenge.race else Stage.READY
    return Stage.INVITED if len(standings.seats) + kept < challenge.seats else Stage.FULL


def rematch_step(standings: Standings, stage: Stage, player_id: int | None) -> Literal["ask", "join", "see", ""]:
    """What a player is offered. They can ask once they and one other have finished, or nothing is left to wait for."""
    if not standings.is_seated(player_id):
        return ""
    if again := standings.rematch:
        seated = set(again.taken.values_list("player", flat=True))
        if player_id in seated:
            return "see"
        if again.takes_players and len(seated) < again.seats:
            return "join"
    finished = sum(row.counts.status != Status.PLAYING and not row.struck for row in standings.rows)
    return "ask" if stage in (Stage.CLOSED, Stage.LATE) or (stage is Stage.FINISHED and finished > 1) else ""
