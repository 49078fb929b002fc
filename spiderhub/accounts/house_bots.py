"""The players that the site's own bots play as. Nobody can sign in as one, befriend it, or edit it in the admin."""

from django.contrib.auth.hashers import make_password

from spiderhub.accounts.models import Player


def house_bot(level: int) -> Player:
    """Made when it is first needed. No person can have taken its name, because theirs cannot hold brackets."""
    made = {"username": f"Level {level} (bot)", "is_bot": True, "password": make_password(None)}
    return Player.objects.get_or_create(house_level=level, defaults=made)[0]
