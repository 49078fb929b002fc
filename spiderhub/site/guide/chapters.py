"""The guide's chapters, and their addresses."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Chapter(NamedTuple):
    folder: str
    template: str
    label: str | Promise

    @property
    def name(self) -> str:
        return self.folder.rstrip("/") or "rules"

    @property
    def route(self) -> str:
        return f"guide:{self.name}"


CHAPTERS = (
    Chapter("", "site/guide/rules.html", _("How to play")),
    Chapter("ways/", "site/guide/ways.html", _("Ways to play")),
    Chapter("strategy/", "site/guide/strategy.html", _("Strategy")),
    Chapter("questions/", "site/guide/questions.html", _("Questions")),
    Chapter("fair-play/", "site/guide/fair_play.html", _("Fair play")),
    Chapter("other-solitaires/", "site/guide/other_solitaires.html", _("Other solitaires")),
    Chapter("history/", "site/guide/history.html", _("History")),
)
