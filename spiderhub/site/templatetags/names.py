"""Fitting names and seeds into a page. A cut never falls inside a letter cluster, such as the क्षि of क्षितिज."""

from django import template

from spiderhub.accounts.house_bots import TRANSLATED_NAMES, shown_name
from spiderhub.core.text import clusters, isolated

register = template.Library()
register.filter("isolated", isolated)
register.filter(shown_name)


@register.filter
def bot_name(level: int) -> str:
    return str(TRANSLATED_NAMES[level])


@register.filter
def shorten(text: str, most: int) -> str:
    """`text` in at most `most` letters, the ellipsis included."""
    letters = clusters(text)
    return text if len(letters) <= most else "".join(letters[: most - 1]).rstrip() + "…"


@register.filter
def initial(text: str) -> str:
    return "".join(clusters(text)[:1]).upper()
