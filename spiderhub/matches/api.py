import time
from concurrent.futures import Future, wait
from typing import Any

import msgspec
from django.http import HttpRequest

from game.cards import SUIT_COUNTS
from spiderhub.accounts.house_bots import Level
from spiderhub.accounts.identity import acting_player, asker_of, client_network, current_player
from spiderhub.challenges.models import Challenge
from spiderhub.challenges.standings import Standings
from spiderhub.core import limits
from spiderhub.core.database import release_connection
from spiderhub.core.errors import Refused
from spiderhub.core.json_views import Suits, read_body, read_query, route
from spiderhub.deals import generation, lookup, stock
from spiderhub.deals.models import Deal
from spiderhub.leaderboards.api import Paging
from spiderhub.matches import pairing, ratings
from spiderhub.matches.boards import PAGE, Filters, RatingBoard

LOOK_AGAIN_SECONDS = 1


class NewMatch(msgspec.Struct):
    suits: Suits
    bot: Level | None = None
    again: bool = False


@route("POST")
def ask(request: HttpRequest) -> dict[str, Any]:
    wanted = read_body(request, NewMatch)
    challenge = _match_for(request, pairing.Wish(wanted.suits, wanted.bot, wanted.again))
    return Standings.of(Challenge.objects.by_code(challenge.pk)).to_json(request.user.pk)


def _match_for(request: HttpRequest, wish: pairing.Wish) -> Challenge:
    """With no deal in stock it has one made, and meanwhile takes any seat that someone else's deal opens."""
    asker, since = asker_of(request), time.monotonic()
    making: Future[Deal] | None = None
    while time.monotonic() - since < lookup.PATIENCE_SECONDS:
        # A player may be in a match already. No guest is made for a visitor who would only wait.
        if (asker.player and not making) or pairing.has_room(wish):
            with acting_player(request) as player:
                challenge = pairing.ask(player, wish, client_network(request))
            if challenge:
                return challenge
        if not making or (making.done() and making.result()):
            limits.NEW_DEALS.check(asker)
            (limits.MATCHES if asker.player else limits.NEW_GUESTS).check(asker.player or asker)
            spec = stock.spec_for_stock(wish.suits, private=True, shortened=False)
            making = generation.generate_in_background(spec, asker, limits.NEW_DEALS)
        release_connection()
        wait([making], LOOK_AGAIN_SECONDS)
    raise Refused("preparing")


def board_for(request: HttpRequest, suits: int) -> RatingBoard:
    if suits not in SUIT_COUNTS:
        raise Refused("not_found")
    if player := current_player(request):
        ratings.catch_up(player.sides.all())
    return RatingBoard(suits, player, read_query(request, Filters))


@route("GET")
def board(request: HttpRequest, suits: int) -> dict[str, Any]:
    board, first = board_for(request, suits), read_query(request, Paging).first
    onward = request.GET.copy()
    onward["from"] = str(first + PAGE)
    return {
        "total": board.total,
        "entries": [row.to_json() for row in board.rows(first)],
        "you": board.you and board.you.to_json(),
        "next": f"{request.path}?{onward.urlencode()}" if first + PAGE <= board.total else None,
    }
