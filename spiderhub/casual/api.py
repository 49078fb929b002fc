from typing import Annotated

import msgspec
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from game import Status, action_to_json
from game.coach import Grade
from spiderhub.accounts import sessions
from spiderhub.accounts.identity import acting_player, current_player
from spiderhub.api.json_views import Suits, at_most_one, read_body, read_query, route
from spiderhub.casual import hinting, owners, pool, receiving, replies
from spiderhub.casual.receiving import Actions, SentGame
from spiderhub.core.errors import Refused
from spiderhub.play.models import Game
from spiderhub.play.replies import Hints
from spiderhub.players import merging


class WantedDeals(msgspec.Struct):
    suits: Suits
    count: Annotated[int, msgspec.Meta(ge=1, le=pool.MOST_AT_ONCE)] = 1
    grade: Grade | None = None
    gentle: bool = False


class Position(msgspec.Struct):
    deal: str
    actions: Actions


class WantedRescue(Position):
    line: bool = False


@route("GET", query=(WantedDeals,))
def deals(request: HttpRequest) -> replies.CasualDeals:
    """Deals for a client to play, with their decks.

    They are all different, and chosen at random. With a `grade` there may be fewer than `count`, if the pool has no
    more. `gentle` is for one suit only.
    """
    wanted = read_query(request, WantedDeals)
    at_most_one(wanted, "grade", "gentle")
    if wanted.gentle and wanted.suits != 1:
        raise Refused("malformed", detail="`gentle` deals have one suit")
    chosen = pool.sample(wanted.suits, wanted.count, wanted.grade, gentle=wanted.gentle)
    return replies.CasualDeals([replies.CasualDeal.of(deal) for deal in chosen])


@route("POST", body=Position)
def hints(request: HttpRequest) -> Hints:
    """Hints for a casual game as it stands.

    `actions` are those made so far. There are no hints at a dead end, or after the game's end.
    """
    position = read_body(request, Position)
    return hinting.hints(pool.by_id(position.deal), position.actions)


@route("POST", body=WantedRescue)
def rescue(request: HttpRequest) -> replies.Rescue:
    """How many undos take a casual game back to where it can be won.

    `undos` is 0 if this position can be won, and null if the game was resigned or has too few actions left. Send
    `"line": true` to get a win from that position too.
    """
    wanted = read_body(request, WantedRescue)
    if not (found := hinting.rescue(pool.by_id(wanted.deal), wanted.actions)):
        return replies.Rescue(None)
    return replies.Rescue(found.undos, list(map(action_to_json, found.line)) if wanted.line else msgspec.UNSET)


@route("GET")
def owner(request: HttpRequest) -> replies.CasualOwner:
    """Whose casual games the asker may send."""
    if not (player := current_player(request)):
        return replies.CasualOwner(None)
    has_won = player.games.filter(status=Status.WON).exists()
    return replies.CasualOwner(replies.Owner(owners.id_of(player), player.username, owners.merged_ids(player), has_won))


@route("POST", body=SentGame)
def games(request: HttpRequest) -> replies.StoredGame:
    """Store a casual game. Sending it again stores nothing more.

    `id` is chosen at random by the client, and takes the place of an `Idempotency-Key`, which this route ignores. A
    player who sends it again gets the first answer. So keep a game, and send it again, after no reply, a 429 or a 5xx.

    `actions` and `times_ms` are a record's: a time for each action, never running backwards. Otherwise, or if an action
    is illegal, the answer is `bad_log`. A log that stops short is stored as resigned. The game's clock stops at seven
    days. `hints` is a count, and `share` is the code of the shared result that the game was played through.

    `ended_at` is an RFC 3339 time, in UTC if it names no zone. One in the future, or over 400 days ago, is taken as
    now.

    `owner` is for a device that several people share: the `id`, from /api/casual/owner, of whoever played the game.
    Unless that is the sender's, or among their `merged`, the answer is `forbidden` and nothing is stored.

    This is the only casual route that makes a visitor a guest. If that reply is lost, sending the same game with the
    same `csrftoken` cookie recovers the guest. A visitor must wait for that reply before sending other games, or each
    makes a guest of its own.
    """
    sent = read_body(request, SentGame)
    if sent.owner is not None and not owners.belongs_to(sent.owner, current_player(request)):
        raise Refused("forbidden")
    game = _sent_before(request, sent) or _store(request, sent)
    return replies.StoredGame(game.pk, Status(game.status), game.score)


def _store(request: HttpRequest, sent: SentGame) -> Game:
    checked = receiving.check(sent)
    browser = "" if current_player(request) else _browser(request, sent)
    try:
        with acting_player(request) as player:
            return receiving.store(player, checked, browser)
    except IntegrityError:
        if game := _sent_before(request, sent):
            return game
        raise


def _sent_before(request: HttpRequest, sent: SentGame) -> Game | None:
    """A visitor's first game makes a guest. If that reply was lost, its cookie was too, so this makes up for it."""
    player = current_player(request)
    if player and (game := receiving.stored_for(player, sent.id)):
        return game
    if (game := receiving.stored_from(_browser(request, sent), sent.id)) and receiving.is_stranded(
        guest := game.player
    ):
        if player:
            merging.merge(player, guest)
        else:
            request.session, request.user = sessions.new_session(guest, request.session), guest
    return game


def _browser(request: HttpRequest, sent: SentGame) -> str:
    """A visitor has no cookie but the CSRF secret. The game's id is mixed in, so that no two digests can be linked."""
    secret = request.META.get("CSRF_COOKIE")
    return salted_hmac(__name__, f"{secret}:{sent.id}", algorithm="sha256").hexdigest()[:32] if secret else ""
