"""Takes a player away in small steps, each a transaction, so that a long history holds nobody up.

One write marks the player as leaving, which signs them out and lets nothing more be added to them. From then on any
process can do the next step, so a crash only delays the end.
"""

from django.db import transaction

from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.accounts.sessions import player_topic
from spiderhub.core import locks
from spiderhub.players import registry
from spiderhub.realtime.pubsub import pubsub

STEPS_IN_A_REQUEST = 30
"""Enough for nearly every player. The job does the rest."""


def mark(player: Player, heir: Player | None) -> None:
    """Begin, with the player locked. What is theirs goes to `heir`, or is deleted if there is none."""
    player.leaving, player.heir, player.email = True, heir, ""
    # Sessions are tied to the password, and every unusable one is different.
    player.set_unusable_password()
    player.save(update_fields=["leaving", "heir", "email", "password"])


def hurry(player_id: int) -> None:
    """Do the first steps now."""
    for _ in range(STEPS_IN_A_REQUEST):
        if not step(player_id):
            return
    pubsub.wake_job("leaving")


def step(player_id: int) -> bool:
    """Do one step, and say whether more remain."""
    # Whoever is being merged into this player arrives first, so that nothing is left with no place to go.
    if arriving := Player.objects.filter(heir=player_id).values_list("pk", flat=True).first():
        step(arriving)
        return True
    if not (player := Player.objects.filter(pk=player_id, leaving=True).select_related("heir").first()):
        return False
    both = [player.pk, *([player.heir.pk] if player.heir else [])]
    with transaction.atomic():
        if player.pk not in locks.players(both):
            return False
        job, players = ("merge", [player, player.heir]) if player.heir else ("delete", [player])
        if any(part(*players) for part in registry.each(job)):
            return True
    _remove(player, both)
    return False


@transaction.atomic
def _remove(player: Player, both: list[int]) -> None:
    known = list(player.friends.values_list("pk", flat=True))
    if player.pk in locks.players([*both, *known]):
        known = list(player.friends.values_list("pk", flat=True))
        player.friends.clear()
        if player.heir:
            friends.introduce(player.heir, known)
            pubsub.publish_on_commit(player_topic(player.heir.pk))
        player.delete()


def step_next() -> bool:
    """Do one step for anyone who is leaving, and say whether there was anyone."""
    if player_id := Player.objects.filter(leaving=True).order_by("?").values_list("pk", flat=True).first():
        step(player_id)
    return player_id is not None
