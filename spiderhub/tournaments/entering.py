"""Making a tournament, joining it and leaving it."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from spiderhub.accounts import free_names, friends
from spiderhub.accounts.models import Player
from spiderhub.challenges.models import challenge_topic
from spiderhub.clubs import members, seasons
from spiderhub.clubs.models import Club
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.realtime.pubsub import pubsub
from spiderhub.tournaments import rounds
from spiderhub.tournaments.models import MAX_PLAYERS, Entrant, Tournament

LOBBY_LASTS = timedelta(days=7)
FURTHEST_START = timedelta(days=30)


@transaction.atomic
def create(
    host: Player, name: str | None, *, club: Club | None, starts_at: datetime | None, **terms: Any
) -> Tournament:
    """A tournament that its host has joined. Any member of a club may hold one there."""
    now, host = timezone.now(), locks.player(host)
    free_names.require_not_replaced(host, terms["title"])
    if club:
        members.membership(seasons.lock(club.pk), host)
    # A form has no seconds, so "now" is up to a minute ago.
    if starts_at and not now - timedelta(minutes=1) <= starts_at <= now + FURTHEST_START:
        raise Refused("bad_start")
    tournament = Tournament.objects.create(
        host=host,
        club=club,
        starts_at=starts_at,
        next_at=starts_at,
        lapses_at=(starts_at or now) + LOBBY_LASTS,
        **terms,
    )
    _enter(tournament, host, name)
    return tournament


@transaction.atomic
def join(tournament: Tournament, player: Player, name: str | None) -> None:
    """Have a seat from the next round on. Joining again changes only the name, if one is given."""
    _enter(rounds.lock(tournament, locks.player(player)), player, name)


def _enter(tournament: Tournament, player: Player, name: str | None) -> None:
    entrant = tournament.entrants.filter(player=player).order_by("-active", "pk").first()
    if not (entrant and entrant.active) and tournament.entrants.filter(player=player, removed=True).exists():
        raise Refused("removed")
    if tournament.over or not (tournament.has_a_round_to_come or (entrant and entrant.active)):
        raise Refused("tournament_over")
    others = list(tournament.entrants.filter(removed=False).exclude(player=player).values_list("name", flat=True))
    if not entrant and len(others) >= MAX_PLAYERS:
        raise Refused("tournament_full", most=MAX_PLAYERS)
    entrant = entrant or Entrant(tournament=tournament, player=player)
    wanted = name or entrant.name or club_name(tournament.club, player) or player.username
    entrant.name, entrant.active = free_names.name_in_group(player, wanted, entrant.name, others), True
    entrant.save()
    friends.notify([player.pk])


def club_name(club: Club | None, player: Player | None) -> str | None:
    """What the player goes by in the club, if they are in it."""
    return club.members.filter(player=player).values_list("name", flat=True).first() if club and player else None


@transaction.atomic
def leave(tournament: Tournament, player: Player) -> None:
    """Have no seat in later rounds. Points stay, as does a game in play. A second call does nothing."""
    own = rounds.lock(tournament, locks.player(player)).entrants.filter(player=player)
    own.filter(appearances=None, removed=False).delete()
    own.update(active=False)
    friends.notify([player.pk])


@transaction.atomic
def remove(tournament: Tournament, host: Player, entrant_id: int) -> None:
    """They get no later seat, and their name goes. Their points stay, so that nobody else's rank moves.

    A finished table stands as it is.
    """
    tournament = rounds.lock(tournament, locks.player(host))
    if tournament.host_id != host.pk:
        raise Refused("not_host")
    if not (entrant := tournament.entrants.exclude(player=host).filter(pk=entrant_id).first()):
        raise Refused("not_found")
    if tournament.over and not entrant.removed:
        raise Refused("tournament_over")
    tournament.entrants.filter(pk=entrant.pk).update(name="", active=False, removed=True)
    if entrant.player_id:
        friends.notify([entrant.player_id])
    if tournament.current_id:
        pubsub.publish_on_commit(challenge_topic(tournament.current_id))
