"""Guests: players with a generated name and no password."""

from collections.abc import Callable
from contextlib import suppress

from django.db import IntegrityError, transaction

from spiderhub.accounts.models import Player
from spiderhub.accounts.names import guest_name
from spiderhub.core.errors import Refused

NAME_TRIES = 20


def make_guest() -> Player:
    return with_a_free_name(lambda name: Player.objects.create_user(name, is_guest=True))


def with_a_free_name(store: Callable[[str], Player]) -> Player:
    """`store` a player under a generated name, and again under another if that is taken."""
    for _ in range(NAME_TRIES):
        with suppress(IntegrityError), transaction.atomic():
            return store(guest_name())
    raise Refused("busy")
