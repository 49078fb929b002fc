"""Writing a form's answers to a player."""

from typing import Any

from django.db import IntegrityError, transaction

from spiderhub.accounts.models import Player
from spiderhub.challenges.models import Challenge
from spiderhub.core.live import hub
from spiderhub.play import starting
from spiderhub.web import players
from spiderhub.web.people.forms import NAME_TAKEN, NameForm


def save_with_name(form: NameForm, **changes: Any) -> Player | None:
    """Give the form's player, or a new one, its name and `changes`.

    Two people can both be told that a name is free. The database picks one; the other gets None and a form error.
    """
    try:
        with transaction.atomic():
            player = _held(form.user) if form.user else Player()
            for field, value in {"username": form.cleaned_data["username"], **changes}.items():
                setattr(player, field, value)
            players.save_player(player)
    except IntegrityError:
        form.add_error("username", NAME_TAKEN)
        return None
    for challenge in Challenge.objects.open().filter(taken__player=player):
        hub.publish_on_commit(challenge.topic)
    return player


def _held(player: Player) -> Player:
    """The row as it is now, so that saving it undoes nothing that has happened since the request began."""
    starting.hold(player)
    return Player.objects.get(pk=player.pk)
