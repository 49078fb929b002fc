from functools import partial
from typing import Annotated

import msgspec
from django.http import HttpRequest

from spiderhub.accounts import friends
from spiderhub.accounts.house_bots import Level
from spiderhub.accounts.idempotency import once
from spiderhub.accounts.identity import acting_player, current_player, require_player
from spiderhub.api.json_views import Suits, at_most_one, read_body, read_query, required, route
from spiderhub.challenges import hosting, invitations, pasted, rematches, replies, seats
from spiderhub.challenges.models import DEFAULT_HOURS, Challenge
from spiderhub.challenges.standings import Standings
from spiderhub.core import limits
from spiderhub.core.errors import Refused
from spiderhub.deals import lookup
from spiderhub.deals.models import Deal
from spiderhub.play.models import Game


class NewChallenge(msgspec.Struct):
    suits: Suits | None = None
    seed: str | None = None
    game: str | None = None
    race: bool = False
    strict: bool = False
    seats: Annotated[int, msgspec.Meta(ge=1)] | None = None
    hours: Annotated[float, msgspec.Meta(gt=0)] = DEFAULT_HOURS
    friend: str | None = None
    unplayed: bool = False
    same_cards: bool = False


class Invite(msgspec.Struct):
    friend: str


class RematchTerms(msgspec.Struct):
    strict: Annotated[bool | None, msgspec.Meta(description="For whoever asks first. By default, as before.")] = None


class Bot(msgspec.Struct):
    level: Level | None = None


@route("POST", body=NewChallenge)
def create(request: HttpRequest) -> replies.Challenge:
    """Make a challenge.

    `seats` includes the host's. It defaults to 200, to 20 in a race, and to 2 with `friend`, the name of a friend to
    invite. `strict` needs fresh cards, and has a peek or a hint refused. A `seed` that holds a link to a deal or a game
    stands for that deal, and one that links to a challenge returns that challenge as it is.

    With `unplayed`, it is refused as `already_played` if a game that the host has begun would be their entry.

    A `game` or `seed` whose deal can no longer be started ranked makes a challenge on fresh cards. With `same_cards`,
    that is refused as `cards_closed` instead.
    """
    wanted = read_body(request, NewChallenge)
    at_most_one(wanted, "seed", "game", "race")
    link = None if wanted.seed is None else pasted.link_in(wanted.seed, wanted.suits)
    linked = pasted.follow(link) if link else None
    if isinstance(linked, Challenge):
        return _reply(request, linked.code)
    most = hosting.MAX_RACE_SEATS if wanted.race else hosting.MAX_SEATS
    if (wanted_seats := wanted.seats or (most if wanted.friend is None else 2)) > most:
        raise Refused("too_many_seats")
    if wanted.strict and wanted.seed is not None:
        raise Refused("strict_needs_fresh_cards")
    if wanted.hours > hosting.MAX_HOURS:
        raise Refused("too_many_hours")
    friend = None if wanted.friend is None else friends.friend_named(require_player(request), wanted.friend)
    if known := current_player(request):
        limits.CHALLENGES.spend(known.pk)
    deal = linked or _chosen_deal(request, wanted)
    # Nobody could enter a challenge on cards that can no longer be played ranked, so it gets fresh ones.
    friendly = deal is not None and deal.rankable
    if wanted.same_cards and deal and not friendly:
        raise Refused("cards_closed")
    if wanted.unplayed and friendly and known and known.games.filter(deal=deal, ranked=True, seq__gt=0).exists():
        raise Refused("already_played")
    if deal is None or not friendly:
        suits = deal.suits if deal else required(wanted.suits, "suits")
        deal = lookup.unseen(suits, private=True)
    with acting_player(request) as host:
        make = partial(
            hosting.create,
            host,
            deal,
            friendly=friendly,
            seats=wanted_seats,
            hours=wanted.hours,
            race=wanted.race,
            strict=wanted.strict,
            friend=friend,
        )
        challenge = once(request, make)
    return _reply(request, challenge.code)


def _chosen_deal(request: HttpRequest, wanted: NewChallenge) -> Deal | None:
    if wanted.game is not None:
        return Game.objects.own(wanted.game, current_player(request)).deal
    if wanted.seed is not None:
        return lookup.seeded(wanted.seed, required(wanted.suits, "suits"))
    return None


def _reply(request: HttpRequest, code: str) -> replies.Challenge:
    return Standings.of(Challenge.objects.by_code(code)).reply(request.user.pk)


def _among_friends(code: str) -> Challenge:
    if not (challenge := Challenge.objects.by_code(code)).policy.run_by_players:
        raise Refused("forbidden")
    return challenge


@route("GET")
def detail(request: HttpRequest, code: str) -> replies.Challenge:
    """Read a challenge.

    Once `open` is false, only a strike changes the entries. An entry whose player has gone is `former`, with the name
    "a former player" and no `game`. `kind` is `friends`, `match` or `round`. A match's deal has no `par`.
    """
    return _reply(request, code)


@route("POST")
def join(request: HttpRequest, code: str) -> replies.Challenge:
    """Take a seat in a race's lobby."""
    challenge = _among_friends(code)
    with acting_player(request) as player:
        seats.join(challenge, player)
    return _reply(request, code)


@route("POST")
def reserve(request: HttpRequest, code: str) -> replies.Challenge:
    """Take a seat to play in later."""
    challenge = _among_friends(code)
    with acting_player(request) as player:
        seats.reserve(challenge, player)
    return _reply(request, code)


@route("POST", needs_player=True)
def start(request: HttpRequest, code: str) -> replies.Challenge:
    """Give a race's start signal.

    The race starts 4 s later. The signal is the host's to give, or anyone's in the lobby once the host has been away
    for a minute.
    """
    seats.start_race(_among_friends(code), require_player(request))
    return _reply(request, code)


@route("POST", needs_player=True)
def close(request: HttpRequest, code: str) -> replies.Challenge:
    """Give up the free seats, as its host."""
    seats.give_up_free_seats(_among_friends(code), require_player(request))
    return _reply(request, code)


@route("POST", needs_player=True)
def leave(request: HttpRequest, code: str) -> replies.Challenge:
    """Give back a seat that has no game yet, or stop waiting for a match."""
    seats.leave(Challenge.objects.by_code(code), require_player(request))
    return _reply(request, code)


@route("POST", needs_player=True)
def end(request: HttpRequest, code: str) -> replies.Challenge:
    """Call it off before a game has begun, as its host."""
    hosting.call_off(_among_friends(code), require_player(request))
    return _reply(request, code)


@route("POST", needs_player=True)
def decline(request: HttpRequest, code: str) -> replies.Challenge:
    """Decline an invitation to it."""
    invitations.decline(Challenge.objects.by_code(code), require_player(request))
    return _reply(request, code)


@route("POST", body=Invite, needs_player=True)
def invite(request: HttpRequest, code: str) -> replies.Challenge:
    """Put it in a friend's inbox.

    `friend` is their name. It is put there even if they have declined it before.
    """
    challenge, player = _among_friends(code), require_player(request)
    hosting.require_seated(challenge, player)
    invitations.invite(challenge, player, friends.friend_named(player, read_body(request, Invite).friend))
    return _reply(request, code)


@route("POST", query=(RematchTerms,), needs_player=True)
def rematch(request: HttpRequest, code: str) -> replies.Challenge:
    """Take a seat in its rematch, which is the reply.

    The first to ask makes the rematch, invites the others, and can choose `strict`. If it has gone ahead without the
    player, they get a new one.
    """
    challenge, player = _among_friends(code), require_player(request)
    hosting.require_seated(challenge, player)
    strict = read_query(request, RematchTerms).strict
    if not (again := rematches.join(challenge, player)):
        limits.CHALLENGES.spend(player.pk)
        deal = lookup.unseen(challenge.deal.suits, private=True)
        if not (again := rematches.make(challenge, player, deal, strict) or rematches.join(challenge, player)):
            raise Refused("busy")
    return _reply(request, again.code)


@route("POST", body=Bot, needs_player=True)
def bot(request: HttpRequest, code: str) -> replies.Challenge:
    """Seat a house bot in a race's lobby, or remove it, as its host.

    A `level` of null removes it.
    """
    seats.set_bot(_among_friends(code), require_player(request), read_body(request, Bot).level)
    return _reply(request, code)
