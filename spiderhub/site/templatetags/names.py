"""Cutting names and seeds to fit. A cut never falls inside a letter cluster, such as the क्षि of क्षितिज."""

import regex
from django import template

register = template.Library()

_CLUSTER = regex.compile(r"\X")


@register.filter
def shorten(text: str, most: int) -> str:
    """`text` in at most `most` letters, the ellipsis included."""
    letters = _CLUSTER.findall(text)
    return text if len(letters) <= most else "".join(letters[: most - 1]).rstrip() + "…"


@register.filter
def initial(text: str) -> str:
    return "".join(_CLUSTER.findall(text)[:1]).upper()
