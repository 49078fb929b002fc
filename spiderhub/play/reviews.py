"""Reviews: what the solver, which sees every card, finds in an ended game."""

from typing import Any

import msgspec

import game as rules
from game.review import review
from spiderhub.accounts.models import Player
from spiderhub.core import limits, process_pools
from spiderhub.core.errors import Refused
from spiderhub.core.replies import Encoded
from spiderhub.play import frames, logs, replays, sealing
from spiderhub.play.analysis_queue import AnalysisQueue
from spiderhub.play.models import Game, Review


def ask_for(game: Game, viewer: Player | None) -> Encoded[frames.Review]:
    """The review of an ended game if it is ready. Otherwise it is queued."""
    sealing.require_open_record(game, viewer)
    if not (stored := queue.ready(game)):
        return Encoded(msgspec.json.encode(frames.Review(status="pending", last_winnable=None, line=[])))
    return replays.from_log(game, frames.review, stored.last_winnable, stored.winning_line, stored.proved_lost)


def line_through(game: Game, viewer: Player | None) -> list[rules.Action]:
    """The game as it was played while it could be won, followed by the review's win."""
    sealing.require_open_record(game, viewer)
    if not (stored := Review.objects.filter(game=game).exclude(last_winnable=None).first()):
        raise Refused("bad_position")
    return logs.read(game).actions[: stored.last_winnable] + stored.winning_line


def _reviewed(game: Game) -> dict[str, Any]:
    deck, actions = game.deal.cards, logs.read(game).actions
    found = process_pools.JOBS.run(review, deck, actions, game.deal.winning_line)
    ending = logs.replay(deck, actions[: found.last_winnable]).table
    if not rules.Game(ending).replay(found.line).table.won:
        raise AssertionError("the review's line does not win")
    line = [rules.action_to_json(action) for action in found.line]
    return {"last_winnable": found.last_winnable, "line": line, "proved_lost": found.proved_lost}


queue = AnalysisQueue(Review, "last_winnable", _reviewed, limits.REVIEWS)
