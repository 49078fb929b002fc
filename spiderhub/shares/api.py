import msgspec
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language

from spiderhub.accounts.idempotency import made_before, once
from spiderhub.accounts.identity import acting_player, current_player, require_player
from spiderhub.api.json_views import Suits, read_body, route
from spiderhub.casual.replies import CasualDeal
from spiderhub.challenges.standings import placing_of
from spiderhub.core.links import shareable
from spiderhub.deals import days, lookup
from spiderhub.leaderboards.boards import Board
from spiderhub.play.replies import Game
from spiderhub.shares import playing, replies, sharing
from spiderhub.shares.models import Share
from spiderhub.shares.text import share_text


class WantedCards(msgspec.Struct):
    daily_suits: Suits | None = None


@route("POST", needs_player=True)
def share(request: HttpRequest, game_id: str) -> replies.Shared:
    """Give one's ended game a page of its own. It is the same page each time, until it is revoked.

    The game may be casual. A struck game, or one that was played on, is `forbidden`.
    """
    shared = sharing.share(game_id, player := require_player(request))
    game, url = shared.game, shared.get_absolute_url()
    board, placing = (None, None) if game.deal.casual else (Board.of_deal(game.deal, player), placing_of(game))
    picture = reverse("pictures:share", args=[get_language(), shared.code])
    return replies.Shared(url, share_text(game, board, placing, shareable(request, url)), picture)


@route("GET")
def detail(request: HttpRequest, share_code: str) -> replies.SharedResult:
    """A shared result."""
    shared = Share.objects.by_code(share_code)
    game = shared.game
    cards = CasualDeal.of(game.deal) if game.deal.casual else None
    return replies.SharedResult(shared.code, shared.sender.username, game.runs, game.turned, game.moves, cards)


@route("POST", body=WantedCards)
def play(request: HttpRequest, share_code: str) -> Game:
    """Play a shared result's cards, or with `daily_suits` today's daily, as someone whom its sender invited.

    It is refused with `cards_closed` or `challenge_closed` once those cards have closed.
    """
    suits = read_body(request, WantedCards).daily_suits
    # The cards may have closed since the first copy of this request.
    if earlier := made_before(request):
        return Game.of(earlier)
    shared = Share.objects.by_code(share_code)
    way = lookup.dailies(days.today(), [suits])[0] if suits else playing.same_cards(shared, current_player(request))
    with acting_player(request) as player:
        game = once(request, lambda: playing.play(shared, way, player))
    return Game.of(game)
