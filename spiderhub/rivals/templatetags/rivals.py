"""A tally in words, from the reader's side."""

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from spiderhub.rivals.tallies import Met, Rival, Tally

register = template.Library()


@register.filter
def tally_with(rival: Rival | Met) -> SafeString:
    """As HTML: "You 41, Meera 38"."""
    name = format_html('<bdi translate="no">{}</bdi>', rival.name)
    words = escape(_("You %(won)s, %(name)s %(lost)s"))
    return SafeString(words % {"won": rival.tally.won, "name": name, "lost": rival.tally.lost})


@register.filter
def streak_words(tally: Tally) -> str:
    """Empty for a single win or loss, which is no streak to speak of."""
    if (count := abs(tally.streak)) < 2:
        return ""
    if tally.streak > 0:
        return ngettext("You won the last %(count)s", "You won the last %(count)s", count) % {"count": count}
    return ngettext("You lost the last %(count)s", "You lost the last %(count)s", count) % {"count": count}


@register.filter
def tally_figures(rival: Rival | Met) -> SafeString:
    """As HTML: "41–38" for the eye, beside the rival's name, and the words for a screen reader."""
    won, lost = rival.tally.won, rival.tally.lost
    lead = "ahead" if won > lost else "behind" if won < lost else "level"
    figures = '<b class="tally {}" aria-hidden="true">{}–{}</b><span class="visually-hidden">{}</span>'
    return format_html(figures, lead, won, lost, tally_with(rival))
