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
    """Deals for a client to play, with their decks."""
    wanted = read_query(request, WantedDeals)
    at_most_one(wanted, "grade", "gentle")
    if wanted.gentle and wanted.suits != 1:
        raise Refused("malformed", detail="`gentle` deals have one suit")
    chosen = pool.sample(wanted.suits, wanted.count, wanted.grade, gentle=wanted.gentle)
    return replies.CasualDeals([replies.CasualDeal.of(deal) for deal in chosen])


@route("POST", body=Position)
def hints(request: HttpRequest) -> Hints:
    """Hints for a casual game as it stands."""
    position = read_body(request, Position)
    return hinting.hints(pool.by_id(position.deal), position.actions)


@route("POST", body=WantedRescue)
def rescue(request: HttpRequest) -> replies.Rescue:
    """How many undos take a casual game back to where it can be won."""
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
    """Store a casual game. Sending it again stores nothing more."""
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
