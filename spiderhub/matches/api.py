import msgspec
from django.http import HttpRequest

from game.cards import SUIT_COUNTS
from spiderhub.accounts.house_bots import Level
from spiderhub.accounts.identity import acting_player, client_network, current_player
from spiderhub.api.json_views import Suits, read_body, read_query, route
from spiderhub.challenges.models import Challenge
from spiderhub.challenges.replies import Challenge as ChallengeReply
from spiderhub.challenges.standings import Standings
from spiderhub.core import limits
from spiderhub.core.errors import Refused
from spiderhub.deals import lookup, stock
from spiderhub.leaderboards import paging
from spiderhub.matches import pairing, ratings, replies
from spiderhub.matches.boards import Filters, RatingBoard


class NewMatch(msgspec.Struct):
    suits: Suits
    bot: Level | None = None
    again: bool = False


@route("POST", body=NewMatch)
def ask(request: HttpRequest) -> ChallengeReply:
    """Ask for a match, or find the open one that one is in.

    With `bot`, it is unrated practice against the house bot of that level. Asking again gives the same match while it
    is open, or with `again` only until one's own game in it has ended. Asking for other suits or for a bot replaces a
    wait.

    Nobody else can enter a match by its code. The routes that join, start, close, end, invite, rematch or seat a bot
    are `forbidden` for it.
    """
    wanted = read_body(request, NewMatch)
    challenge = _match_for(request, pairing.Wish(wanted.suits, wanted.bot, wanted.again))
    return Standings.of(Challenge.objects.by_code(challenge.pk)).reply(request.user.pk)


def _match_for(request: HttpRequest, wish: pairing.Wish) -> Challenge:
    player = current_player(request)
    # A player may be in a match already. No guest is made for a visitor who would only wait.
    if (player or pairing.has_room(wish)) and (challenge := _ask(request, wish)):
        return challenge
    if player:
        limits.MATCHES.check(player.pk)
    else:
        limits.NEW_GUESTS.check()
    while not (challenge := _ask(request, wish) if pairing.has_room(wish) else None):
        spec = stock.spec_for_stock(wish.suits, private=True, shortened=False)
        lookup.restock(spec, limits.NEW_DEALS, for_two=not wish.bot)
    return challenge


def _ask(request: HttpRequest, wish: pairing.Wish) -> Challenge | None:
    with acting_player(request) as player:
        return pairing.ask(player, wish, client_network(request))


def board_for(request: HttpRequest, suits: int) -> RatingBoard:
    if suits not in SUIT_COUNTS:
        raise Refused("not_found")
    if player := current_player(request):
        ratings.catch_up(player.sides.all())
    return RatingBoard(suits, player, read_query(request, Filters))


@route("GET", query=(Filters, paging.Paging), path={"suits": Suits})
def board(request: HttpRequest, suits: int) -> replies.RatingBoard:
    """The ratings in a suit count.

    It gives up to 50 entries. `you` is there from the first rated match, with a null `rank` while it is provisional.
    """
    board = board_for(request, suits)
    rows, onward = paging.for_api(request, board)
    you = board.you.reply() if board.you else None
    return replies.RatingBoard(total=board.total, entries=[row.reply() for row in rows], you=you, next=onward)
