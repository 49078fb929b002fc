"""Making and revoking the token by which a program plays as an account. An account has at most one."""

import secrets

from django.db import transaction

from spiderhub.accounts.models import Player, Token
from spiderhub.accounts.sessions import holder_of, player_topic, sign_in_stamp
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.realtime.pubsub import pubsub

PREFIX = "spiderhub_"
"""So that a token is known for what it is when it leaks."""


def obstacle(player: Player) -> Refused | None:
    """Why this player cannot have a token, if they cannot."""
    if player.is_guest:
        return Refused("not_registered")
    if not player.is_active or player.is_staff or player.is_superuser:
        return Refused("forbidden")
    if player.is_bot:
        return None
    if player.games.filter(ranked=True).exists():
        return Refused("has_ranked_games")
    # Within seconds, a guest who is being merged into the player may bring one, and a match will.
    waiting = player.seats.filter(challenge__kind="match", challenge__finished_at=None)
    return Refused("busy") if Player.objects.filter(heir=player).exists() or waiting.exists() else None


@transaction.atomic
def make(player: Player, *, asked_with: str | None = None) -> str:
    """A new token, which is not stored, in place of any other. The player is a bot from now on."""
    stamp, player = sign_in_stamp(player), _lock(player, asked_with)
    if refusal := obstacle(player):
        raise refusal
    # The password may have changed since the request began, and with that the asker's right to ask.
    if stamp != sign_in_stamp(player):
        raise Refused("forbidden")
    player.is_bot = True
    player.save(update_fields=["is_bot"])
    _delete(player)
    token = PREFIX + secrets.token_hex(20)
    Token.objects.create(player=player, digest=Token.digest_of(token), stamp=stamp)
    return token


@transaction.atomic
def revoke(player: Player, *, asked_with: str | None = None) -> None:
    _delete(_lock(player, asked_with))


def working(player: Player) -> Token | None:
    return Token.objects.filter(player=player, stamp=sign_in_stamp(player)).first()


def _lock(player: Player, asked_with: str | None) -> Player:
    """A token that is revoked as it asks must not leave a successor, or take its owner's next one away."""
    player = locks.player(player)
    if asked_with is not None and holder_of(asked_with) != player:
        raise Refused("bad_token")
    return player


def _delete(player: Player) -> None:
    Token.objects.filter(player=player).delete()
    pubsub.publish_on_commit(player_topic(player.pk))
