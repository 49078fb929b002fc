"""The players that the site's own bots play as. Nobody can sign in as one, befriend it, or edit it in the admin."""

from typing import Literal

from django.contrib.auth.hashers import make_password

from spiderhub.accounts.models import Player
from spiderhub.accounts.names import BOT_LABEL

Level = Literal[1, 2, 3, 4, 5]

NAMES = {1: "Mite", 2: "Hopper", 3: "Weaver", 4: "Wolf", 5: "Widow"}
"""By level. They are spiders, and are the same in every language."""


def house_bot(level: int) -> Player:
    """Made when it is first needed. No person can have taken its name, because theirs cannot hold its label."""
    made = {"username": f"{NAMES[level]} {BOT_LABEL}", "is_bot": True, "password": make_password(None)}
    return Player.objects.get_or_create(house_level=level, defaults=made)[0]
