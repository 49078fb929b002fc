"""What a deal is called, on every page."""

from collections.abc import Iterable

from django import template
from django.db.models import Prefetch, prefetch_related_objects
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from spiderhub.challenges.models import Challenge
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.play.models import Game
from spiderhub.site.templatetags.names import shorten
from spiderhub.site.templatetags.results import unbroken

register = template.Library()

LONGEST_SEED = 28
_LOADED = "oldest_challenges"


@register.filter
def deal_name(deal: Deal) -> str:
    """As HTML, so a page's title takes it through `striptags`."""
    if deal.day:
        return _("Daily of %(day)s") % {"day": unbroken(date_format(deal.day))}
    return _kind_of(deal) or format_html("{} {}", _("Seed"), _untranslated(shorten(deal.seed, LONGEST_SEED)))


@register.filter
def short_deal_name(deal: Deal) -> str:
    """For the narrow bar above a table."""
    if deal.day:
        # Translators: a day and its month, in the letters of Django's date filter.
        pattern = pgettext("date format", "j M") + ("" if deal.day.year == days.today().year else " Y")
        return _("Daily, %(day)s") % {"day": date_format(deal.day, pattern)}
    return _kind_of(deal) or _untranslated(deal.seed)


@register.filter
def made_for(deal: Deal) -> Challenge | None:
    """The challenge that a private deal was made for."""
    _load_challenges([deal])
    return next(iter(getattr(deal, _LOADED, ())), None)


@register.filter
def with_deal_names(games: Iterable[Game]) -> list[Game]:
    """For a loop over games: their deals' names then cost one query at most."""
    listed = list(games)
    _load_challenges([game.deal for game in listed])
    return listed


def note_challenges(deals: Iterable[Deal], among_friends: Iterable[Challenge]) -> None:
    """Spares these deals' names a query, where the caller has loaded the challenges that they were made for."""
    made = {challenge.deal_id: [challenge] for challenge in among_friends if not challenge.friendly}
    for deal in deals:
        if deal.pk in made:
            setattr(deal, _LOADED, made[deal.pk])


def _kind_of(deal: Deal) -> str | None:
    """The name of a deal whose seed nobody chose, and would mean nothing as a name."""
    if deal.casual:
        return _("Casual game")
    if not deal.private:
        return None
    challenge = made_for(deal)
    return challenge.policy.deal_name(challenge) if challenge else _("Challenge deal")


def _load_challenges(deals: list[Deal]) -> None:
    if private := [deal for deal in deals if deal.private and not hasattr(deal, _LOADED)]:
        challenges = Challenge.objects.select_related("round").order_by("created_at")
        prefetch_related_objects(private, Prefetch("challenges", challenges, to_attr=_LOADED))


def _untranslated(seed: str) -> str:
    return format_html('<bdi translate="no">{}</bdi>', seed)
