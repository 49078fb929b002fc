"""Making a club, joining and leaving it, and what its owner may do."""

from datetime import date

from django.db import transaction

from spiderhub.accounts import free_names, friends
from spiderhub.accounts.models import Player
from spiderhub.clubs import seasons
from spiderhub.clubs.models import MAX_CLUBS, MAX_MEMBERS, MAX_SEASON_DAYS, Club, Member
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.core.ids import new_id
from spiderhub.deals import days, spans


def membership(club: Club, player: Player | None) -> Member:
    """Raises `members_only` for anyone else. Everything that shows a club's table asks this."""
    if not (player and (member := club.members.filter(player=player).first())):
        raise Refused("members_only")
    return member


@transaction.atomic
def create(player: Player, own_name: str | None, *, name: str, suits: int, strict: bool) -> Club:
    first, last = spans.month_of(days.today())
    player = locks.player(player)
    free_names.require_not_replaced(player, name)
    club = Club.objects.create(name=name, suits=suits, strict=strict, first_day=first, last_day=last)
    _admit(club, player, own_name, appointed=True)
    return club


@transaction.atomic
def join(club: Club, player: Player, name: str | None) -> None:
    """Joining again changes only the name, if one is given."""
    player, current = locks.player(player), seasons.lock(club.pk)
    if current.invite != club.invite:
        raise Refused("old_invite")
    _admit(current, player, name)


def _admit(club: Club, player: Player, name: str | None, *, appointed: bool = False) -> None:
    member = club.members.filter(player=player).first()
    others = list(club.members.exclude(player=player).values_list("name", flat=True))
    if player.is_bot:
        raise Refused("people_only")
    if not member and len(others) >= MAX_MEMBERS:
        raise Refused("club_full", most=MAX_MEMBERS)
    if not member and player.memberships.count() >= MAX_CLUBS:
        raise Refused("too_many_clubs", most=MAX_CLUBS)
    member = member or Member(club=club, player=player, appointed=appointed)
    member.name = free_names.name_in_group(player, name or member.name or player.username, member.name, others)
    member.save()
    friends.notify([player.pk])


@transaction.atomic
def leave(club: Club, player: Player) -> None:
    locks.player(player)
    drop(membership(seasons.lock(club.pk), player))


def drop(member: Member) -> None:
    """With its club locked. A club ends with its last member."""
    friends.notify([member.player_id])
    member.delete()
    Club.objects.filter(pk=member.club_id, members=None).delete()


def _owned(club: Club, player: Player) -> Club:
    locks.player(player)
    club = seasons.lock(club.pk)
    if membership(club, player) != club.owner():
        raise Refused("not_owner")
    return club


def _other(club: Club, player: Player, member_id: int) -> Member:
    if not (member := club.listed.exclude(player=player).filter(pk=member_id).first()):
        raise Refused("not_found")
    return member


@transaction.atomic
def renew_link(club: Club, owner: Player) -> None:
    Club.objects.filter(pk=_owned(club, owner).pk).update(invite=new_id())


@transaction.atomic
def remove(club: Club, owner: Player, member_id: int) -> None:
    """The link is renewed too, or they could walk straight back in."""
    drop(_other(_owned(club, owner), owner, member_id))
    renew_link(club, owner)


@transaction.atomic
def hand_on(club: Club, owner: Player, member_id: int) -> None:
    heir = _other(_owned(club, owner), owner, member_id)
    club.members.filter(appointed=True).update(appointed=False)
    club.members.filter(pk=heir.pk).update(appointed=True)


@transaction.atomic
def change(club: Club, owner: Player, *, end_season: bool = True, **changes: str | bool | int | date | None) -> None:
    """Set its name, or the terms of its current season and those after. None leaves a field as it is.

    Dates that would wipe out the running season's points end it early, or without `end_season` are refused.
    """
    club = _owned(club, owner)
    if isinstance(name := changes.get("name"), str) and name != club.name:
        free_names.require_not_replaced(owner, name)
    ended = isinstance(first_day := changes.get("first_day"), date) and seasons.end_before(club, first_day)
    for field, value in changes.items():
        if value is not None:
            setattr(club, field, value)
    if not (club.dropped < club.length <= MAX_SEASON_DAYS and days.today() <= club.last_day <= days.LAST_DAY):
        raise Refused("bad_season", most=MAX_SEASON_DAYS)
    if club.seasons.filter(last_day__gte=club.first_day).exists():
        raise Refused("season_overlaps")
    if ended and not end_season:
        raise Refused("season_running")
    club.save()
