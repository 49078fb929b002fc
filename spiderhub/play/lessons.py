"""Lessons: where the coach would have played an ended game better. It sees no hidden card, so none is sealed."""

from typing import Any

from game import Action, action_from_json
from game.coach import lessons
from spiderhub.accounts.models import Player
from spiderhub.core import limits, process_pools
from spiderhub.core.errors import Refused
from spiderhub.play import logs, replies
from spiderhub.play.analysis_queue import AnalysisQueue
from spiderhub.play.models import Game, Lessons


def require_own_and_ended(game: Game, viewer: Player | None) -> None:
    if viewer is None or viewer.pk != game.player_id:
        raise Refused("forbidden")
    if not game.has_ended:
        raise Refused("not_ended")


def ask_for(game: Game, viewer: Player | None) -> replies.Lessons:
    """A game's lessons if they are ready. Otherwise they are queued."""
    require_own_and_ended(game, viewer)
    if not game.had_a_move:
        return replies.Lessons("ready", [])
    if not (stored := queue.ready(game)):
        return replies.Lessons("pending", [])
    return replies.Lessons("ready", [replies.Lesson(**lesson) for lesson in stored.found or []])


def line_through(game: Game, viewer: Player | None, seq: int) -> list[Action]:
    """The game as it was played up to its lesson at `seq`, followed by that lesson's steps."""
    require_own_and_ended(game, viewer)
    for lesson in Lessons.objects.filter(game=game).values_list("found", flat=True).first() or []:
        if lesson["seq"] == seq:
            return logs.read(game).actions[:seq] + [action_from_json(action) for action in lesson["better"]]
    raise Refused("bad_position")


def _found(game: Game) -> dict[str, Any]:
    deck, (actions, times_ms) = game.deal.cards, logs.read(game)
    # Actions that were taken over from another game have no time, and nor has the player's own first.
    own_since = max(0, times_ms.count(0) - 1) if game.played_on else 0
    return {"found": [lesson.to_json() for lesson in process_pools.JOBS.run(lessons, deck, actions, own_since)]}


queue = AnalysisQueue(Lessons, "found", _found, limits.LESSONS)
