"""How deals and results are written on pages."""

from django import template
from django.utils.translation import gettext as _

from game.cards import SUITS
from spiderhub.core.text import clock
from spiderhub.play.wording import outcome

register = template.Library()
register.filter(clock)
register.filter(outcome)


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
