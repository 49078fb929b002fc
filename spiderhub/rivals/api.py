from typing import Annotated

import msgspec
from django.http import HttpRequest
from django.urls import reverse

from spiderhub.accounts.identity import current_player
from spiderhub.api.json_views import read_query, route
from spiderhub.play.models import Game
from spiderhub.rivals import ghosts, replies, tallies, updates


class RivalsWanted(msgspec.Struct):
    after: Annotated[str, msgspec.Meta(description="A cursor, as `next` gives it.")] = ""


@route("GET", query=(RivalsWanted,))
def rivals(request: HttpRequest) -> replies.Rivals:
    """One's tally with each friend, the most lately met first.

    It gives 50 at a time.
    """
    after = read_query(request, RivalsWanted).after
    if not (player := current_player(request)):
        return replies.Rivals([], None)
    updates.catch_up(player)
    page = tallies.page_of(player, after)
    return replies.Rivals(
        rivals=[replies.Rival(*rival.tally, name=rival.name, url=rival.url) for rival in page.rivals],
        next=reverse("rivals:api_rivals", query={"after": page.after}) if page.after else None,
    )


@route("GET", needs_player=True)
def game_ghosts(request: HttpRequest, game_id: str) -> replies.Ghosts:
    """For one's own ranked daily: how a few friends who have finished it went along their clocks."""
    game = Game.objects.own(game_id, current_player(request))
    return replies.Ghosts([replies.Ghost.of(each) for each in ghosts.chosen(game)])
