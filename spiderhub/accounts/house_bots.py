"""The players that the site's own bots play as. Nobody can sign in as one, befriend it, or edit it in the admin."""

from typing import Literal

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from spiderhub.accounts.models import Player
from spiderhub.accounts.names import BOT_LABEL

Level = Literal[1, 2, 3, 4, 5]

NAMES = {1: "Mite", 2: "Hopper", 3: "Weaver", 4: "Wolf", 5: "Widow"}
"""By level. They are spiders. These are their names in the database and the API."""

TRANSLATED_NAMES = {
    1: pgettext_lazy("house bot", "Mite"),
    2: pgettext_lazy("house bot", "Hopper"),
    3: pgettext_lazy("house bot", "Weaver"),
    4: pgettext_lazy("house bot", "Wolf"),
    5: pgettext_lazy("house bot", "Widow"),
}

_LEVELS = {f"{name} {BOT_LABEL}": level for level, name in NAMES.items()}


def shown_name(name: str) -> str:
    """Any player's name as a page shows it: a house bot's is translated."""
    return f"{TRANSLATED_NAMES[_LEVELS[name]]} ({_('bot')})" if name in _LEVELS else name


def house_bot(level: int) -> Player:
    """Made when it is first needed. No person can have taken its name, because theirs cannot hold its label."""
    made = {"username": f"{NAMES[level]} {BOT_LABEL}", "is_bot": True, "password": make_password(None)}
    return Player.objects.get_or_create(house_level=level, defaults=made)[0]
