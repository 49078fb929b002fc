from datetime import datetime
from typing import Annotated

import msgspec
from django.http import HttpRequest
from django.utils import timezone

from spiderhub.accounts import free_names
from spiderhub.accounts.idempotency import once
from spiderhub.accounts.identity import acting_player, require_player
from spiderhub.api.json_views import Suits, read_body, route
from spiderhub.clubs.models import Club
from spiderhub.core import limits
from spiderhub.tournaments import entering, replies, rounds
from spiderhub.tournaments.models import MAX_MINUTES, MAX_ROUNDS, Tournament
from spiderhub.tournaments.tables import table_of


class NewTournament(msgspec.Struct):
    title: str
    suits: Suits
    rounds: Annotated[int, msgspec.Meta(ge=1, le=MAX_ROUNDS)]
    minutes: Annotated[float, msgspec.Meta(gt=0, le=MAX_MINUTES)]
    strict: bool = False
    starts_at: datetime | None = None
    club: str | None = None
    name: str | None = None


class Entering(msgspec.Struct):
    name: str | None = None


class ChosenEntrant(msgspec.Struct):
    entrant: Annotated[int, msgspec.Meta(ge=1, le=2**53)]


@route("POST", body=NewTournament)
def create(request: HttpRequest) -> replies.Tournament:
    """Make a tournament, and join it.

    `club` is the id of one's own club, and `name` is a name for the host to go by. It counts against the limit
    `challenges`.
    """
    wanted = read_body(request, NewTournament)
    title, name, starts_at = free_names.title(wanted.title), free_names.nickname(wanted.name), wanted.starts_at
    if starts_at and timezone.is_naive(starts_at):
        starts_at = timezone.make_aware(starts_at)
    club = None if wanted.club is None else Club.objects.by_id(wanted.club)
    with acting_player(request) as host:
        limits.CHALLENGES.spend(host.pk)
        terms = {"suits": wanted.suits, "length": wanted.rounds, "minutes": wanted.minutes, "strict": wanted.strict}
        tournament = once(
            request, lambda: entering.create(host, name, title=title, club=club, starts_at=starts_at, **terms)
        )
    return _reply(request, tournament.pk)


def _current(code: str) -> Tournament:
    return rounds.catch_up(Tournament.objects.by_code(code))


def _reply(request: HttpRequest, code: str) -> replies.Tournament:
    tournament = _current(code)
    return replies.Tournament(
        code=tournament.code,
        url=tournament.get_absolute_url(),
        socket=tournament.socket_path,
        title=tournament.title,
        suits=tournament.suits,
        rounds=tournament.length,
        minutes=tournament.minutes,
        strict=tournament.strict,
        over=tournament.over,
        number=tournament.started,
        round=tournament.current_id,
        playing=tournament.playing,
        next_at=tournament.next_at.isoformat() if tournament.next_at else None,
        table=[row.reply(request.user.pk) for row in table_of(tournament)],
    )


@route("GET")
def detail(request: HttpRequest, code: str) -> replies.Tournament:
    """Read a tournament."""
    return _reply(request, code)


@route("POST", body=Entering)
def join(request: HttpRequest, code: str) -> replies.Tournament:
    """Join from the next round on, or change one's name in it.

    It is refused with `name_taken` if `name`, or with none the player's own name, reads like another entrant's.
    """
    tournament = _current(code)
    # Its only field is optional, so a request may have no body.
    has_body = request.headers.get("Content-Length", "0") not in ("", "0")
    name = free_names.nickname(read_body(request, Entering).name) if has_body else None
    with acting_player(request) as player:
        entering.join(tournament, player, name)
    return _reply(request, code)


@route("POST", needs_player=True)
def leave(request: HttpRequest, code: str) -> replies.Tournament:
    """Sit out the later rounds."""
    player = require_player(request)
    entering.leave(_current(code), player)
    return _reply(request, code)


@route("POST", body=ChosenEntrant, needs_player=True)
def remove(request: HttpRequest, code: str) -> replies.Tournament:
    """Remove a player, as its host.

    They are then refused with `removed` if they join again. Once it is over, this is `tournament_over`.
    """
    player = require_player(request)
    entering.remove(_current(code), player, read_body(request, ChosenEntrant).entrant)
    return _reply(request, code)


@route("POST", needs_player=True)
def start(request: HttpRequest, code: str) -> replies.Tournament:
    """Start the next round.

    The host may do this, or any player while the host is away. It does nothing while a round is being played.
    """
    player = require_player(request)
    rounds.start(Tournament.objects.by_code(code), player)
    return _reply(request, code)


@route("POST", needs_player=True)
def cut(request: HttpRequest, code: str) -> replies.Tournament:
    """End the round now, as its host."""
    player = require_player(request)
    rounds.cut_short(_current(code), player)
    return _reply(request, code)


@route("POST", needs_player=True)
def end(request: HttpRequest, code: str) -> replies.Tournament:
    """End the tournament now, as its host."""
    player = require_player(request)
    rounds.cut_short(_current(code), player, last=True)
    return _reply(request, code)
