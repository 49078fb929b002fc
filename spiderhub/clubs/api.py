from datetime import date
from typing import Annotated

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from spiderhub.accounts import free_names
from spiderhub.accounts.idempotency import once
from spiderhub.accounts.identity import acting_player, require_player
from spiderhub.accounts.models import Player
from spiderhub.api.json_views import Suits, read_body, read_query, route
from spiderhub.clubs import members, replies, seasons
from spiderhub.clubs.models import MAX_SEASON_DAYS, Club
from spiderhub.clubs.spreadsheet import download
from spiderhub.clubs.tables import Table
from spiderhub.core import limits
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


def _reply(player: Player, club_id: str) -> replies.Club:
    club, table = read_as(player, club_id)
    earned, owner = table.days_of(table.rows), club.owner()
    return replies.Club(
        id=club.pk,
        url=club.get_absolute_url(),
        invite=club.invite,
        name=club.name,
        suits=club.suits,
        strict=club.strict,
        owner=owner.pk if owner else None,
        season=replies.ClubSeason(club.first_day, club.last_day, club.dropped),
        table=[
            replies.ClubRow(
                rank=row.rank,
                member=row.key,
                name=row.name or "",
                points=row.points,
                days={day.isoformat(): points for day, points in earned[row.key].items()},
                you=row.player_id == player.pk,
            )
            for row in table.rows
        ],
        champions=[
            replies.Champion(season.first_day, season.last_day, won.shown_name, won.points)
            for season, winners in seasons.champions(club)
            for won in winners
        ],
    )


@route("POST", body=NewClub)
def create(request: HttpRequest) -> replies.Club:
    """Make a club, and join it.

    `own_name` is a name for its owner to go by there. It counts against the limit `challenges`.
    """
    wanted = read_body(request, NewClub)
    name, own_name = free_names.title(wanted.name), free_names.nickname(wanted.own_name)
    with acting_player(request) as player:
        limits.CHALLENGES.spend(player.pk)
        club = once(
            request, lambda: members.create(player, own_name, name=name, suits=wanted.suits, strict=wanted.strict)
        )
    return _reply(player, club.pk)


@route("POST", body=Joining)
def join(request: HttpRequest) -> replies.Club:
    """Join a club, or change one's name in it.

    It is refused with `name_taken` if `name`, or with none the player's own name, reads like another member's.
    """
    wanted = read_body(request, Joining)
    club, name = Club.objects.by_invite(wanted.invite), free_names.nickname(wanted.name)
    with acting_player(request) as player:
        members.join(club, player, name)
    return _reply(player, club.pk)


@route("GET", needs_player=True)
def detail(request: HttpRequest, club_id: str) -> replies.Club:
    """Read a club, as a member."""
    return _reply(require_player(request), club_id)


@route("GET", query=(ChosenSeason,), needs_player=True, media_type="text/csv")
def spreadsheet(request: HttpRequest, club_id: str) -> HttpResponse:
    """Its table, for a spreadsheet.

    `season` is the first day of a past season.
    """
    club, current = read_as(require_player(request), club_id)
    first_day = read_query(request, ChosenSeason).season
    return download(seasons.table_of(club, seasons.past(club, first_day)) if first_day else current)


@route("POST", body=ClubChanges, needs_player=True)
def change(request: HttpRequest, club_id: str) -> replies.Club:
    """Set its name or season, as its owner.

    `from`, `to` and `dropped` are the season's first day, last day and number of dropped days. Dates that end the
    running season early are refused with `season_running` if `end_season` is false.
    """
    player, wanted = require_player(request), read_body(request, ClubChanges)
    updates.catch_up(player)
    wanted.name = None if wanted.name is None else free_names.title(wanted.name)
    members.change(Club.objects.by_id(club_id), player, **msgspec.structs.asdict(wanted))
    return _reply(player, club_id)


@route("POST", needs_player=True)
def renew_link(request: HttpRequest, club_id: str) -> replies.Club:
    """Replace its invitation, as its owner."""
    player = require_player(request)
    members.renew_link(Club.objects.by_id(club_id), player)
    return _reply(player, club_id)


@route("POST", body=ChosenMember, needs_player=True)
def remove(request: HttpRequest, club_id: str) -> replies.Club:
    """Remove a member and renew the link, as its owner."""
    player = require_player(request)
    members.remove(Club.objects.by_id(club_id), player, read_body(request, ChosenMember).member)
    return _reply(player, club_id)


@route("POST", body=ChosenMember, needs_player=True)
def hand_on(request: HttpRequest, club_id: str) -> replies.Club:
    """Make another member its owner."""
    player = require_player(request)
    members.hand_on(Club.objects.by_id(club_id), player, read_body(request, ChosenMember).member)
    return _reply(player, club_id)


@route("POST", needs_player=True)
def leave(request: HttpRequest, club_id: str) -> replies.LeftClub:
    """Leave a club."""
    player = require_player(request)
    members.leave(Club.objects.by_id(club_id), player)
    return replies.LeftClub(reverse("site:home"))
