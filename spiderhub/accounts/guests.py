"""Guests: players with a generated name and no password."""

from contextlib import suppress

from django.db import IntegrityError, transaction

from spiderhub.accounts.models import Player
from spiderhub.accounts.names import guest_name
from spiderhub.core.errors import Refused

NAME_TRIES = 20


def make_guest() -> Player:
    for _ in range(NAME_TRIES):
        with suppress(IntegrityError), transaction.atomic():
            return Player.objects.create_user(guest_name(), is_guest=True)
    raise Refused("busy")
