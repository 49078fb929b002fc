from datetime import datetime
from typing import Annotated, Any

import msgspec
from django.http import HttpRequest
from django.utils import timezone

from spiderhub.accounts import free_names
from spiderhub.accounts.idempotency import once
from spiderhub.accounts.identity import acting_player, require_player
from spiderhub.clubs.models import Club
from spiderhub.core import limits
from spiderhub.core.json_views import Suits, read_body, route
from spiderhub.tournaments import entering, rounds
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


@route("POST")
def create(request: HttpRequest) -> dict[str, Any]:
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
    return _tournament_json(request, tournament.pk)


def _current(code: str) -> Tournament:
    return rounds.catch_up(Tournament.objects.by_code(code))


def _tournament_json(request: HttpRequest, code: str) -> dict[str, Any]:
    tournament = _current(code)
    return {
        "code": tournament.code,
        "url": tournament.get_absolute_url(),
        "socket": tournament.socket_path,
        "title": tournament.title,
        "suits": tournament.suits,
        "rounds": tournament.length,
        "minutes": tournament.minutes,
        "strict": tournament.strict,
        "over": tournament.over,
        "number": tournament.started,
        "round": tournament.current_id,
        "playing": tournament.playing,
        "next_at": tournament.next_at and tournament.next_at.isoformat(),
        "table": [row.to_json(request.user.pk) for row in table_of(tournament)],
    }


@route("GET")
def detail(request: HttpRequest, code: str) -> dict[str, Any]:
    return _tournament_json(request, code)


@route("POST")
def join(request: HttpRequest, code: str) -> dict[str, Any]:
    tournament = _current(code)
    # Its only field is optional, so a request may have no body.
    has_body = request.headers.get("Content-Length", "0") not in ("", "0")
    name = free_names.nickname(read_body(request, Entering).name) if has_body else None
    with acting_player(request) as player:
        entering.join(tournament, player, name)
    return _tournament_json(request, code)


@route("POST")
def leave(request: HttpRequest, code: str) -> dict[str, Any]:
    player = require_player(request)
    entering.leave(_current(code), player)
    return _tournament_json(request, code)


@route("POST")
def remove(request: HttpRequest, code: str) -> dict[str, Any]:
    player = require_player(request)
    entering.remove(_current(code), player, read_body(request, ChosenEntrant).entrant)
    return _tournament_json(request, code)


@route("POST")
def start(request: HttpRequest, code: str) -> dict[str, Any]:
    player = require_player(request)
    rounds.start(Tournament.objects.by_code(code), player)
    return _tournament_json(request, code)


@route("POST")
def cut(request: HttpRequest, code: str) -> dict[str, Any]:
    player = require_player(request)
    rounds.cut_short(_current(code), player)
    return _tournament_json(request, code)


@route("POST")
def end(request: HttpRequest, code: str) -> dict[str, Any]:
    player = require_player(request)
    rounds.cut_short(_current(code), player, last=True)
    return _tournament_json(request, code)
