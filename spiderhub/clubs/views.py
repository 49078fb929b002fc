"""A club's page, its past seasons and its settings, the page that its link leads to, and the one that makes a club."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS
from spiderhub.accounts import free_names, friends
from spiderhub.accounts.identity import current_player, require_player
from spiderhub.clubs import members, seasons, summaries
from spiderhub.clubs.api import read_as
from spiderhub.clubs.models import Club, Season, club_topic
from spiderhub.clubs.tables import AnyTable, Pages, StoredTable, days_so_far, dropped_days
from spiderhub.core.errors import Refused
from spiderhub.core.links import link_to, shareable
from spiderhub.deals import days
from spiderhub.leaderboards import paging
from spiderhub.leaderboards.models import Mark
from spiderhub.leaderboards.scoring import Period, period_board
from spiderhub.leaderboards.storage import board_topic
from spiderhub.realtime.pages import Live

NAMED_TODAY = 20
FOLLOWED_ONE_BY_ONE = 200
"""A larger club's page looks again at every result in its suit count, and not only at its members'."""


def _members_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Anyone else is told the ways in. They may well be a member whose chat app opened the link in its own browser."""

    @never_cache
    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refused as refused:
            if refused.code != "members_only":
                raise
            return render(request, "clubs/outside.html", {"message": refused.message}, status=refused.status)

    return guarded


@_members_page
def detail(request: HttpRequest, club_id: str) -> HttpResponse:
    club, table = read_as(current_player(request), club_id)
    player, today = require_player(request), days.today()
    played = table.played_on(today)
    named = [(row, played[row.player_id]) for row in table.rows if row.player_id in played]
    context = {
        "club": club,
        "begun": club.first_day <= today,
        "game": player.games.ranked_one(deal__day=today, deal__suits=club.suits),
        "played": sorted(named, key=lambda each: -(each[1] or 0))[:NAMED_TODAY],
        "played_count": len(played),
        "unstored": club.seasons.filter(stored=False).order_by("-last_day"),
        "champions": (champions := seasons.champions(club)),
        "final_summary": champions and _final_summary(request, club, champions[0][0]),
        "summary": summaries.of_today(club, table, played, shareable(request, club.get_absolute_url())),
        "link": link_to(request, club.invite_path),
        "live": _changes_to(club, table),
    }
    return render(request, "clubs/detail.html", context | _grid(request, table))


@_members_page
def season(request: HttpRequest, club_id: str, day: str) -> HttpResponse:
    club, _current = read_as(current_player(request), club_id)
    shown = seasons.past(club, days.parse_day(day))
    table = seasons.table_of(club, shown)
    context = {
        "club": club,
        "season": shown,
        "winners": [row for row in table.rows if shown.stored and row.rank == 1 and row.points],
        "final_summary": shown.stored and _final_summary(request, club, shown, table),
        "earlier": club.seasons.filter(last_day__lt=shown.first_day).order_by("last_day").last(),
        "live": _changes_to(club, table),
    }
    return render(request, "clubs/season.html", context | _grid(request, table))


@_members_page
def settings(request: HttpRequest, club_id: str) -> HttpResponse:
    member = members.membership(Club.objects.by_id(club_id), current_player(request))
    club = seasons.catch_up(member.club)
    context = {
        "club": club,
        "member": member,
        "owner": club.owner(),
        "others": club.listed.exclude(pk=member.pk).order_by("name"),
        "live": Live([club_topic(club.pk)]),
    }
    return render(request, "clubs/settings.html", context)


def _changes_to(club: Club, table: AnyTable) -> Live:
    if isinstance(table, StoredTable):
        results = []
    elif len(table.rows) <= FOLLOWED_ONE_BY_ONE:
        results = [friends.dailies_topic(row.player_id) for row in table.rows if row.player_id]
    else:
        # Every daily of its suits is posted there, even one whose deal has yet to be made.
        results = [board_topic(period_board(Period.ALL, days.today(), club.suits, Mark(0), bots=False))]
    return Live([club_topic(club.pk), *results])


def _grid(request: HttpRequest, table: AnyTable) -> dict[str, Any]:
    """A page of rows, and the viewer's own. The latest day comes first, so that a phone shows it without scrolling."""
    page = paging.for_page(request, Pages(table.rows))
    rows = [row for row in table.rows if row in page["rows"] or row.player_id == request.user.pk]
    columns, earned, lines = days_so_far(table.terms)[::-1], table.days_of(rows), []
    for row in rows:
        dropped = dropped_days(table.terms, own := earned[row.key])
        lines.append((row, [(str(own.get(day, "")), day in dropped) for day in columns]))
    return page | {"terms": table.terms, "total": len(table.rows), "columns": columns, "lines": lines}


def _final_summary(request: HttpRequest, club: Club, season: Season, table: AnyTable | None = None) -> str:
    return summaries.of_season(club, table or StoredTable(season), shareable(request, season.get_absolute_url()))


@never_cache
@require_safe
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    club = Club.objects.by_invite(invite)
    try:
        members.membership(club, current_player(request))
    except Refused:
        context = {"club": club, "name": free_names.suggested(current_player(request))}
        return render(request, "clubs/invitation.html", context)
    return redirect(club)


@never_cache
@require_safe
def new(request: HttpRequest) -> HttpResponse:
    return render(
        request, "clubs/new.html", {"suit_counts": SUIT_COUNTS, "name": free_names.suggested(current_player(request))}
    )
