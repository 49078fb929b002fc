"""Changes to a player that the boards and live pages must follow: a rename, a registration or a ban."""

from typing import Any

from django.db import IntegrityError, transaction

from spiderhub.accounts import friends
from spiderhub.accounts.forms import NAME_TAKEN, NameForm
from spiderhub.accounts.models import Player
from spiderhub.challenges.models import challenge_topic
from spiderhub.clubs import seasons
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.leaderboards import updates
from spiderhub.leaderboards.models import Entry
from spiderhub.leaderboards.storage import board_topic
from spiderhub.play.models import Game
from spiderhub.realtime.pubsub import pubsub

RECENT_BOARDS = 200


@transaction.atomic
def amend(player: Player, **changes: Any) -> Player:
    """Change these fields on the row as it is now, so that nothing since the request began is undone."""
    player = locks.player(player)
    if "is_guest" in changes and not player.is_guest:
        # Another of this guest's browsers has just registered them, under a password that must stay.
        raise Refused("forbidden")
    if changes.get("is_active", player.is_active) != player.is_active:
        seasons.before_ban_changes(player, lifted=changes["is_active"])
    marks = player.is_guest, player.is_active
    for field, value in changes.items():
        setattr(player, field, value)
    if marks != (player.is_guest, player.is_active):
        # A game that ends later is posted later, and that waits for this player's lock.
        results = player.games.filter(ranked=True, ended_at__isnull=False).values_list("pk", flat=True)
        updates.mark_due(Game.objects.filter(pk__in=locks.games(results)))
    player.save(update_fields=list(changes))
    boards = Entry.objects.filter(player=player).order_by("-at").values_list("board", flat=True)[:RECENT_BOARDS]
    challenges = player.seats.order_by("-taken_at").values_list("challenge", flat=True)[:RECENT_BOARDS]
    for topic in (*map(board_topic, boards), *map(challenge_topic, challenges)):
        pubsub.publish_on_commit(topic)
    friends.notify(player.friends.values_list("pk", flat=True))
    return player


def save_with_name(form: NameForm, **changes: Any) -> Player | None:
    """Give the form's player, or a new one, its name and `changes`.

    Two people can both be told that a name is free. The database picks one; the other gets None and a form error.
    """
    changes["username"] = form.cleaned_data["username"]
    try:
        with transaction.atomic():
            return amend(form.user, **changes) if form.user else Player.objects.create(**changes)
    except IntegrityError:
        form.add_error("username", NAME_TAKEN)
        return None
