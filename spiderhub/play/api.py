from django.http import HttpRequest

from spiderhub.accounts.identity import current_player
from spiderhub.api.json_views import route
from spiderhub.core.replies import Encoded
from spiderhub.deals.models import Deal
from spiderhub.play import lessons, replays, replies, reviews, starting
from spiderhub.play.frames import Record, Replay, Review
from spiderhub.play.models import Game


@route("GET")
def record(request: HttpRequest, game_id: str) -> Encoded[Record]:
    """An ended game's record, once its deal is unsealed."""
    return replays.record(Game.objects.by_id(game_id), current_player(request))


@route("GET")
def replay(request: HttpRequest, game_id: str) -> Encoded[Replay]:
    """The views that a game went through. Its own player may always ask.

    The first frame has no action and every column. Each later one has only the columns that changed.
    """
    game, player = Game.objects.by_id(game_id), current_player(request)
    frames = replays.replay(game, player)
    if game.player == player:
        starting.mark_shown(game)
    return frames


@route("GET")
def review(request: HttpRequest, game_id: str) -> Encoded[Review]:
    """Where an ended game could last be won, once its deal is unsealed.

    `played` is the action that was made at `last_winnable`, and `frames` follow `line`. After three failed tries the
    review is refused with `review_failed`.
    """
    return reviews.ask_for(Game.objects.by_id(game_id), current_player(request))


@route("GET", needs_player=True)
def game_lessons(request: HttpRequest, game_id: str) -> replies.Lessons:
    """Where one's own ended game had a better plan in sight.

    There are up to three, and the deal may still be sealed. Each says that after the first `seq` actions, the steps in
    `better` would have done more than the action `played`.
    """
    return lessons.ask_for(Game.objects.by_id(game_id), current_player(request))


@route("GET")
def solution(request: HttpRequest, deal_id: str) -> Encoded[Replay]:
    """The solver's win, once the deal is unsealed."""
    return replays.solution(Deal.objects.by_id(deal_id), current_player(request))
