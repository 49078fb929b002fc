from datetime import date
from typing import Annotated, Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from spiderhub.accounts import free_names
from spiderhub.accounts.idempotency import once
from spiderhub.accounts.identity import acting_player, require_player
from spiderhub.accounts.models import Player
from spiderhub.clubs import members, seasons
from spiderhub.clubs.models import MAX_SEASON_DAYS, Club
from spiderhub.clubs.spreadsheet import download
from spiderhub.clubs.tables import Table
from spiderhub.core import limits
from spiderhub.core.json_views import Suits, read_body, read_query, route
from spiderhub.leaderboards import updates


class NewClub(msgspec.Struct):
    name: str
    suits: Suits
    strict: bool = False
    own_name: str | None = None


class Joining(msgspec.Struct):
    invite: str
    name: str | None = None


class ClubChanges(msgspec.Struct):
    name: str | None = None
    strict: bool | None = None
    first_day: date | None = msgspec.field(default=None, name="from")
    last_day: date | None = msgspec.field(default=None, name="to")
    dropped: Annotated[int, msgspec.Meta(ge=0, lt=MAX_SEASON_DAYS)] | None = None
    end_season: Annotated[bool, msgspec.Meta(description="False refuses dates that end the running season.")] = True


class ChosenMember(msgspec.Struct):
    member: Annotated[int, msgspec.Meta(ge=1, le=2**53)]


class ChosenSeason(msgspec.Struct):
    season: Annotated[date, msgspec.Meta(description="The first day of a past season.")] | None = None


def read_as(player: Player | None, club_id: str) -> tuple[Club, Table]:
    """The club and its table, up to date, for a member."""
    members.membership(club := Club.objects.by_id(club_id), player)
    updates.catch_up(player)
    club = seasons.catch_up(club)
    return club, Table(club, club.listed)


def _club_json(player: Player, club_id: str) -> dict[str, Any]:
    club, table = read_as(player, club_id)
    earned, owner = table.days_of(table.rows), club.owner()
    return {
        "id": club.pk,
        "url": club.get_absolute_url(),
        "invite": club.invite,
        "name": club.name,
        "suits": club.suits,
        "strict": club.strict,
        "owner": owner and owner.pk,
        "season": {"from": club.first_day, "to": club.last_day, "dropped": club.dropped},
        "table": [
            {
                "rank": row.rank,
                "member": row.key,
                "name": row.name,
                "points": row.points,
                "days": earned[row.key],
                "you": row.player_id == player.pk,
            }
            for row in table.rows
        ],
        "champions": [
            {"from": season.first_day, "to": season.last_day, "name": won.shown_name, "points": won.points}
            for season, winners in seasons.champions(club)
            for won in winners
        ],
    }


@route("POST")
def create(request: HttpRequest) -> dict[str, Any]:
    wanted = read_body(request, NewClub)
    name, own_name = free_names.title(wanted.name), free_names.nickname(wanted.own_name)
    with acting_player(request) as player:
        limits.CHALLENGES.spend(player.pk)
        club = once(
            request, lambda: members.create(player, own_name, name=name, suits=wanted.suits, strict=wanted.strict)
        )
    return _club_json(player, club.pk)


@route("POST")
def join(request: HttpRequest) -> dict[str, Any]:
    wanted = read_body(request, Joining)
    club, name = Club.objects.by_invite(wanted.invite), free_names.nickname(wanted.name)
    with acting_player(request) as player:
        members.join(club, player, name)
    return _club_json(player, club.pk)


@route("GET")
def detail(request: HttpRequest, club_id: str) -> dict[str, Any]:
    return _club_json(require_player(request), club_id)


@route("GET")
def spreadsheet(request: HttpRequest, club_id: str) -> HttpResponse:
    club, current = read_as(require_player(request), club_id)
    first_day = read_query(request, ChosenSeason).season
    return download(seasons.table_of(club, seasons.past(club, first_day)) if first_day else current)


@route("POST")
def change(request: HttpRequest, club_id: str) -> dict[str, Any]:
    player, wanted = require_player(request), read_body(request, ClubChanges)
    updates.catch_up(player)
    wanted.name = None if wanted.name is None else free_names.title(wanted.name)
    members.change(Club.objects.by_id(club_id), player, **msgspec.structs.asdict(wanted))
    return _club_json(player, club_id)


@route("POST")
def renew_link(request: HttpRequest, club_id: str) -> dict[str, Any]:
    player = require_player(request)
    members.renew_link(Club.objects.by_id(club_id), player)
    return _club_json(player, club_id)


@route("POST")
def remove(request: HttpRequest, club_id: str) -> dict[str, Any]:
    player = require_player(request)
    members.remove(Club.objects.by_id(club_id), player, read_body(request, ChosenMember).member)
    return _club_json(player, club_id)


@route("POST")
def hand_on(request: HttpRequest, club_id: str) -> dict[str, Any]:
    player = require_player(request)
    members.hand_on(Club.objects.by_id(club_id), player, read_body(request, ChosenMember).member)
    return _club_json(player, club_id)


@route("POST")
def leave(request: HttpRequest, club_id: str) -> dict[str, Any]:
    player = require_player(request)
    members.leave(Club.objects.by_id(club_id), player)
    return {"url": reverse("site:home")}
