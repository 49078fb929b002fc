"""How deals and results are written on pages."""

from django import template
from django.utils.translation import gettext as _

from game.cards import SUITS

register = template.Library()


@register.filter
def clock(ms: int) -> str:
    """4:07, or 1:04:07."""
    hours, minutes, seconds = ms // 3_600_000, ms // 60_000 % 60, ms // 1000 % 60
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def suits_name(count: int) -> str:
    return {1: _("One suit"), 2: _("Two suits"), 4: _("Four suits")}[count]


@register.filter
def suit_letters(count: int) -> str:
    return SUITS[:count]


@register.filter
def unbroken(text: str) -> str:
    """For a date in a heading, which should wrap as a whole."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")
