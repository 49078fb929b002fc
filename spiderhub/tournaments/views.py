"""A tournament's page, its view for a projector, a round's results, and the page that sets one up."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS
from spiderhub.accounts import free_names
from spiderhub.accounts.identity import current_player
from spiderhub.accounts.models import Player
from spiderhub.challenges import results
from spiderhub.challenges.models import Challenge, challenge_topic
from spiderhub.challenges.standings import Standings
from spiderhub.clubs import members
from spiderhub.clubs.models import Club
from spiderhub.core.clock import ms_between
from spiderhub.core.links import link_to
from spiderhub.play import sealing
from spiderhub.realtime.pages import Live
from spiderhub.tournaments import entering, rounds
from spiderhub.tournaments.models import MAX_ROUNDS, Tournament
from spiderhub.tournaments.tables import table_of, winners

MINUTE_CHOICES = (5, 10, 15, 20, 30, 45, 60)
ON_A_SCREEN = 12
PODIUM_RANKS = 3


@never_cache
@require_safe
def detail(request: HttpRequest, code: str) -> HttpResponse:
    tournament, player = rounds.catch_up(Tournament.objects.by_code(code)), current_player(request)
    context = _shown(request, tournament)
    own = min(
        (row for row in context["table"] if player and row.player_id == player.pk),
        key=lambda row: not row.active,
        default=None,
    )
    is_host = player is not None and player.pk == tournament.host_id
    context |= {
        "own": own,
        "is_host": is_host,
        "may_start": is_host or (own and own.active and tournament.anyone_may_start),
        "removed": player
        and not (own and own.active)
        and player.entrants.filter(tournament=tournament, removed=True).exists(),
        "others": sorted(
            (row for row in context["table"] if row.name and row.player_id != tournament.host_id),
            key=lambda row: row.name,
        ),
        "alone": is_host and not tournament.started and len(context["table"]) <= 1,
        "name": own.name if own else _suggested_name(tournament.club, player),
    }
    if player and tournament.playing and tournament.current:
        context["game"] = results.games_of(tournament.current).filter(player=player).first()
    return render(request, "tournaments/detail.html", context)


def _suggested_name(club: Club | None, player: Player | None) -> str:
    return entering.club_name(club, player) or free_names.suggested(player)


@never_cache
@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    context = _shown(request, rounds.catch_up(Tournament.objects.by_code(code)))
    context |= {"lines": context["lines"][:ON_A_SCREEN], "more": max(0, len(context["lines"]) - ON_A_SCREEN)}
    return render(request, "tournaments/screen.html", context)


def _shown(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    table = table_of(tournament)
    finished = list(tournament.rounds.order_by("number").values_list("challenge", flat=True))
    finished = finished[: tournament.started - tournament.playing]
    best = [row for row in table if tournament.over and row.points and row.rank <= PODIUM_RANKS]
    steps = groupby(best, attrgetter("rank", "points"))
    latest = tournament.current if tournament.playing else None
    moment = latest.closes_at if latest else tournament.next_at
    return {
        "tournament": tournament,
        "table": table,
        "lines": [(row, list(map(_written, row.rounds)), _written(row.points)) for row in table],
        "podium": [(rank, list(rows), _written(points)) for (rank, points), rows in steps],
        "winners": winners(table) if tournament.over else [],
        "finished": finished,
        "left_ms": moment and max(0, ms_between(timezone.now(), moment)),
        "link": link_to(request, tournament.get_absolute_url()),
        # A finished round's topic tells of a strike. The one in play would tell of every game's end.
        "live": Live([tournament.topic, *map(challenge_topic, finished)], [moment, tournament.lapses_at]),
    }


def _written(points: float | None) -> str:
    if points is None:
        return "–"
    return f"{int(points) or ''}½" if points % 1 else str(int(points))


def round_page(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    """What a round's link leads to."""
    standings = Standings.of(challenge)
    context = {
        "challenge": standings.challenge,
        "state": (state := standings.to_json(request.user.pk)),
        "own_game": next((entry["game"] for entry in state["entries"] if entry["you"]), None),
        "round": getattr(challenge, "round", None),
        "unsealed": not sealing.is_sealed(standings.challenge.deal, current_player(request)),
        "live": Live(moments=[challenge.closes_at]),
    }
    return render(request, "tournaments/round.html", context)


@never_cache
@require_safe
def new(request: HttpRequest) -> HttpResponse:
    player, club = current_player(request), None
    if "club" in request.GET:
        club = members.membership(Club.objects.by_id(request.GET["club"]), player).club
    context = {
        "suit_counts": SUIT_COUNTS,
        "round_choices": range(1, MAX_ROUNDS + 1),
        "minute_choices": MINUTE_CHOICES,
        "club": club,
        "name": _suggested_name(club, player),
    }
    return render(request, "tournaments/new.html", context)
