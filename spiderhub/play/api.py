from django.http import HttpRequest

from spiderhub.accounts.identity import current_player
from spiderhub.core.json_views import route
from spiderhub.deals.models import Deal
from spiderhub.play import lessons, replays, reviews, starting
from spiderhub.play.models import Game


@route("GET")
def record(request: HttpRequest, game_id: str) -> object:
    return replays.record(Game.objects.by_id(game_id), current_player(request))


@route("GET")
def replay(request: HttpRequest, game_id: str) -> object:
    game, player = Game.objects.by_id(game_id), current_player(request)
    frames = replays.replay(game, player)
    if game.player == player:
        starting.mark_shown(game)
    return frames


@route("GET")
def review(request: HttpRequest, game_id: str) -> object:
    return reviews.ask_for(Game.objects.by_id(game_id), current_player(request))


@route("GET")
def game_lessons(request: HttpRequest, game_id: str) -> object:
    return lessons.ask_for(Game.objects.by_id(game_id), current_player(request))


@route("GET")
def solution(request: HttpRequest, deal_id: str) -> object:
    return replays.solution(Deal.objects.by_id(deal_id), current_player(request))
