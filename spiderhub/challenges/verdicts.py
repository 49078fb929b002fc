"""Whom a player beat. Two games that have both ended never change their order, so this is told before the close."""

from typing import NamedTuple

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import Status
from spiderhub.accounts.house_bots import shown_name
from spiderhub.challenges.results import Row
from spiderhub.core.head_to_head import Result

NAMED = 3
"""A longer list of names ends in a count."""


class Verdict(NamedTuple):
    """The other games that have ended, by how they stand to `own`. Each list is best first."""

    own: Row
    ahead: list[Row]
    level: list[Row]
    behind: list[Row]
    final: bool

    @property
    def rivals(self) -> list[Row]:
        return [*self.ahead, *self.level, *self.behind]

    @property
    def duel(self) -> Row | None:
        """The rival, if there is only one and both games are there to compare."""
        rivals = self.rivals
        return rivals[0] if len(rivals) == 1 and rivals[0].game_id and self.own.game_id else None

    @property
    def words(self) -> SafeString:
        """As HTML: "Meera won. You beat Dev and Tara." It is empty until a rival has finished."""
        winners = [row for row in self.ahead if row.place == 1] if self.final else []
        sentences = [
            won(winners),
            _naming(_("%(names)s beat you."), [] if winners else self.ahead),
            _naming(_("You drew with %(names)s."), self.level),
            _naming(_("You beat %(names)s."), self.behind),
        ]
        return format_html_join(" ", "{}", ([sentence] for sentence in sentences if sentence))


def ended(rows: list[Row]) -> list[Row]:
    """Those with a place that are no longer in play."""
    return [row for row in rows if row.place and row.counts.status != Status.PLAYING]


def of(rows: list[Row], player_id: int | None, *, final: bool) -> Verdict | None:
    """`rows` are a challenge's, best first. A player has a verdict once their game has ended with a place."""
    rows = ended(rows)
    if not (own := next((row for row in rows if player_id and row.player_id == player_id), None)):
        return None
    others: dict[Result, list[Row]] = {result: [] for result in Result}
    for row in rows:
        if row is not own:
            others[Result.by_place(own.place, row.place)].append(row)
    return Verdict(own, others[Result.LOST], others[Result.DRAWN], others[Result.WON], final)


def won(winners: list[Row]) -> SafeString:
    sentence = ngettext("%(names)s won.", "%(names)s share first place.", len(winners))
    return _naming(sentence, winners)


def _naming(sentence: str, rows: list[Row]) -> SafeString:
    if not rows:
        return SafeString("")
    shown = rows if len(rows) <= NAMED else rows[: NAMED - 1]
    names = [_name(row, opens=row is rows[0] and sentence.startswith("%(names)s")) for row in shown]
    if rest := len(rows) - len(shown):
        names.append(escape(ngettext("%(count)s other", "%(count)s others", rest) % {"count": rest}))
    *some, last = names
    listed = escape(_("%(some)s and %(last)s")) % {"some": ", ".join(some), "last": last} if some else last
    return SafeString(escape(sentence) % {"names": listed})


def _name(row: Row, *, opens: bool) -> SafeString:
    """`opens` says that it begins its sentence."""
    if row.name:
        return format_html('<bdi translate="no">{}</bdi>', shown_name(row.name))
    return escape(_("A former player") if opens else _("a former player"))
