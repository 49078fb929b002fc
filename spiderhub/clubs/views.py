"""A club's page, the page that its link leads to, and the one that makes a club."""

from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS
from spiderhub.accounts import free_names
from spiderhub.accounts.identity import current_player, require_player
from spiderhub.clubs import members, seasons
from spiderhub.clubs.api import read_as
from spiderhub.clubs.models import Club, club_topic
from spiderhub.clubs.tables import Row, Table, dropped_days
from spiderhub.core.errors import Refused
from spiderhub.core.json_views import read_query
from spiderhub.core.links import absolute, link_to
from spiderhub.deals import days
from spiderhub.leaderboards.boards import PAGE
from spiderhub.leaderboards.models import Mark
from spiderhub.leaderboards.paging import Paging
from spiderhub.leaderboards.scoring import Period, period_board
from spiderhub.leaderboards.storage import board_topic
from spiderhub.realtime.pages import Live

IN_A_SUMMARY = 10
NAMED_TODAY = 20


@never_cache
@require_safe
def detail(request: HttpRequest, club_id: str) -> HttpResponse:
    club, table = read_as(current_player(request), club_id)
    player, today, owner = require_player(request), days.today(), club.owner()
    played = table.played_on(today)
    first = min(read_query(request, Paging).first, max(1, len(table.rows)))
    shown = [row for at, row in enumerate(table.rows, 1) if first <= at < first + PAGE or row.player_id == player.pk]
    # Every daily of its suits is posted there, even one whose deal has yet to be made.
    results = board_topic(period_board(Period.ALL, today, club.suits, Mark(0), bots=False))
    context = {
        "club": club,
        "member": members.membership(club, player),
        "owner": owner,
        "is_owner": owner and owner.player_id == player.pk,
        "total": len(table.rows),
        "begun": club.first_day <= today,
        "game": player.games.filter(deal__day=today, deal__suits=club.suits, ranked=True).first(),
        "played": [(row, played[row.player_id]) for row in table.rows if row.player_id in played][:NAMED_TODAY],
        "played_count": len(played),
        "previous": max(1, first - PAGE) if first > 1 else None,
        "following": first + PAGE if first + PAGE <= len(table.rows) else None,
        "champions": seasons.champions(club),
        "summary": _summary(club, table, played, absolute(request, club.get_absolute_url())),
        "link": link_to(request, club.invite_path),
        "live": Live([club_topic(club.pk), results], [days.end_of(today), days.close_of(today - days.ONE_DAY)]),
    }
    return render(request, "clubs/detail.html", context | _grid(club, table, shown, today))


def _grid(club: Club, table: Table, rows: list[Row], today: date) -> dict[str, Any]:
    """The latest day comes first, so that a phone shows it without scrolling."""
    columns = [today - timedelta(days=ago) for ago in range((today - club.first_day).days + 1)]
    earned, lines = table.days_of(rows), []
    for row in rows:
        dropped = dropped_days(club, own := earned[row.player_id])
        lines.append((row, [(str(own.get(day, "")), day in dropped) for day in columns]))
    return {"columns": columns, "lines": lines}


def _summary(club: Club, table: Table, played: dict[int, int | None], link: str) -> str:
    """Text for a chat. It holds points alone, and a link that only members can open."""
    lines = [f"🕸️ {club.name} · {date_format(days.today(), 'MONTH_DAY_FORMAT')}"]
    for row in table.rows[:IN_A_SUMMARY]:
        today = played.get(row.player_id)
        lines.append(f"{row.rank}. {row.name} {row.points}" + ("" if today is None else f" (+{today})"))
    count = _("%(played)s of %(total)s have played today") % {"played": len(played), "total": len(table.rows)}
    return "\n".join([*lines, count, link])


@never_cache
@require_safe
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    club = Club.objects.by_invite(invite)
    try:
        members.membership(club, current_player(request))
    except Refused:
        context = {"club": club, "owner": club.owner(), "name": free_names.suggested(current_player(request))}
        return render(request, "clubs/invitation.html", context)
    return redirect(club)


@never_cache
@require_safe
def new(request: HttpRequest) -> HttpResponse:
    return render(
        request, "clubs/new.html", {"suit_counts": SUIT_COUNTS, "name": free_names.suggested(current_player(request))}
    )
