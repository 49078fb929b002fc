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
    """The views that a game went through. Its own player may always ask."""
    game, player = Game.objects.by_id(game_id), current_player(request)
    frames = replays.replay(game, player)
    if game.player == player:
        starting.mark_shown(game)
    return frames


@route("GET")
def review(request: HttpRequest, game_id: str) -> Encoded[Review]:
    """Where an ended game could last be won, once its deal is unsealed."""
    return reviews.ask_for(Game.objects.by_id(game_id), current_player(request))


@route("GET", needs_player=True)
def game_lessons(request: HttpRequest, game_id: str) -> replies.Lessons:
    """Where one's own ended game had a better plan in sight."""
    return lessons.ask_for(Game.objects.by_id(game_id), current_player(request))


@route("GET")
def solution(request: HttpRequest, deal_id: str) -> Encoded[Replay]:
    """The solver's win, once the deal is unsealed."""
    return replays.solution(Deal.objects.by_id(deal_id), current_player(request))
