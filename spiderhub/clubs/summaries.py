"""A club's table as text for a chat. It holds points alone, and a link that only members can open."""

from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from spiderhub.clubs.models import Club
from spiderhub.clubs.tables import AnyTable, Row
from spiderhub.core.text import isolated
from spiderhub.deals import days

LISTED = 10


def of_today(club: Club, table: AnyTable, played: dict[int | None, int | None], link: str) -> str:
    lines = [_title(club, date_format(days.today(), "MONTH_DAY_FORMAT"))]
    for row in table.rows[:LISTED]:
        today = played.get(row.player_id)
        lines.append(_line(row) + ("" if today is None else f" (+{today})"))
    count = _("%(played)s of %(total)s have played today") % {"played": len(played), "total": len(table.rows)}
    return "\n".join([*lines, count, link])


def of_season(club: Club, table: AnyTable, link: str) -> str:
    """Empty for a season in which nobody earned a point."""
    if not (names := [_name(row) for row in table.rows if row.rank == 1 and row.points]):
        return ""
    title = _title(club, render_to_string("clubs/dates.html", {"terms": table.terms}).strip())
    champions = ngettext("Champion: %(names)s", "Champions: %(names)s", len(names)) % {"names": ", ".join(names)}
    return "\n".join([title, f"🏆 {champions}", *map(_line, table.rows[:LISTED]), link])


def _title(club: Club, when: str) -> str:
    return f"🕸️ {isolated(club.name)} · {when}"


def _line(row: Row) -> str:
    return f"{row.rank}. {_name(row)} {row.points}"


def _name(row: Row) -> str:
    return isolated(row.name) if row.name else _("A former player")
