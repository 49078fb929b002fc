"""A season's table as CSV."""

import csv
import re
import unicodedata

from django.http import HttpResponse
from django.utils.translation import gettext as _

from spiderhub.clubs.tables import AnyTable, days_so_far
from spiderhub.core.text import fold, visible

_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?"
    "|dec(ember)?"
)
_VALUE_IN_WORDS = re.compile(rf"true|false|({_MONTH})\W*\d[\d\W]*")
_FORMULA_SIGNS = tuple("=+-@")


def as_text(name: str) -> str:
    """`name`, with a `'` wherever a spreadsheet would otherwise read a formula, a number, a date or a truth value."""
    # In much of Europe a semicolon parts cells, and quotes that open in the middle of a cell do not prevent that.
    first, *rest = name.split(";")
    parts = [f"'{part}" if _plain(part).lstrip('" ').startswith(_FORMULA_SIGNS) else part for part in rest]
    plain = _plain(name)
    begins_as_text = plain[:1].isalpha() or (plain and unicodedata.category(plain[0]) == "So")
    return ";".join([first if begins_as_text and not _VALUE_IN_WORDS.fullmatch(plain) else f"'{first}", *parts])


def _plain(text: str) -> str:
    return fold(visible(text)).strip()


def download(table: AnyTable) -> HttpResponse:
    earned, days = table.days_of(table.rows), days_so_far(table.terms)
    headers = {
        "Content-Disposition": f'attachment; filename="club-{table.terms.first_day}.csv"',
        "Cache-Control": "no-store",
    }
    # Without the byte order mark, Excel does not read the file as UTF-8.
    response = HttpResponse("\N{BYTE ORDER MARK}", content_type="text/csv; charset=utf-8", headers=headers)
    sheet = csv.writer(response)
    sheet.writerow([_("Rank"), _("Player"), _("Points"), *days])
    for row in table.rows:
        sheet.writerow(
            [row.rank, as_text(row.name or _("A former player")), row.points, *map(earned[row.key].get, days)]
        )
    return response
