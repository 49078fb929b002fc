"""Writing a form's answers to a player."""

from typing import Any

from django.db import IntegrityError, transaction

from spiderhub.accounts.forms import NAME_TAKEN, NameForm
from spiderhub.accounts.models import Player
from spiderhub.challenges.models import Challenge
from spiderhub.leaderboards import updates
from spiderhub.play import starting
from spiderhub.realtime.pubsub import pubsub


def save_with_name(form: NameForm, **changes: Any) -> Player | None:
    """Give the form's player, or a new one, its name and `changes`.

    Two people can both be told that a name is free. The database picks one; the other gets None and a form error.
    """
    try:
        with transaction.atomic():
            player = _held(form.user) if form.user else Player()
            for field, value in {"username": form.cleaned_data["username"], **changes}.items():
                setattr(player, field, value)
            save_player(player)
    except IntegrityError:
        form.add_error("username", NAME_TAKEN)
        return None
    for challenge in Challenge.objects.open().filter(taken__player=player):
        pubsub.publish_on_commit(challenge.topic)
    return player


def _held(player: Player) -> Player:
    """The row as it is now, so that saving it undoes nothing that has happened since the request began."""
    starting.hold(player)
    return Player.objects.get(pk=player.pk)


@transaction.atomic
def save_player(player: Player) -> None:
    """Save a player who has been renamed, has registered, or has been banned or let back, with the boards following."""
    player.save()
    updates.repost(player.games.all())


@transaction.atomic
def amend(player_id: int, **fields: Any) -> None:
    """Change these fields on the player as they are now, who may have registered or changed a password meanwhile."""
    if player := Player.objects.select_for_update(no_key=True).filter(pk=player_id).first():
        for name, value in fields.items():
            setattr(player, name, value)
        save_player(player)
