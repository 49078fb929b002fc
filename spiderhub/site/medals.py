"""A medal for each month, by the number of its days that have a daily won, on the day or at any time since."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from game import Status
from spiderhub.accounts.models import Player
from spiderhub.deals.spans import month_of

BRONZE_DAYS = 5
SILVER_DAYS = 15

WON_FROM_THE_START = Q(status=Status.WON.value, played_on=False, struck=False)


class Medal(NamedTuple):
    metal: str
    name: str
    days: int


class Month(NamedTuple):
    first: date
    days_won: int

    @property
    def medals(self) -> list[Medal]:
        """All that it offers, least first. Gold takes every day."""
        return [
            Medal("bronze", _("Bronze medal"), BRONZE_DAYS),
            Medal("silver", _("Silver medal"), SILVER_DAYS),
            Medal("gold", _("Gold medal"), month_of(self.first)[1].day),
        ]

    @property
    def earned(self) -> Medal | None:
        return next((medal for medal in reversed(self.medals) if medal.days <= self.days_won), None)

    @property
    def coming(self) -> Medal | None:
        return next((medal for medal in self.medals if medal.days > self.days_won), None)

    @property
    def days_to_go(self) -> int:
        return self.coming.days - self.days_won if self.coming else 0


def months_of(player: Player | None) -> dict[date, Month]:
    """The months with a day won, by their first days, latest first."""
    if player is None:
        return {}
    won = player.games.filter(WON_FROM_THE_START, deal__day__isnull=False).values_list("deal__day", flat=True)
    counts = Counter(day.replace(day=1) for day in won.distinct() if day)
    return {first: Month(first, counts[first]) for first in sorted(counts, reverse=True)}
