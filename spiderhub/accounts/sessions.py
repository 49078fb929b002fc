"""Who a socket belongs to, and the notifications that it may no longer."""

from hashlib import sha256
from typing import Any

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from spiderhub.accounts.models import Player
from spiderhub.realtime.pubsub import pubsub


def player_of(session_key: str) -> Player | None:
    """The player whom a session cookie signs in, by the same checks as a page makes."""
    if not (session_key.isascii() and session_key.isalnum()):
        return None
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    return user if isinstance(user, Player) else None


def session_topic(session_key: str) -> str:
    # Topics pass through Redis, which has no business knowing the key.
    return f"session:{sha256(session_key.encode()).hexdigest()[:20]}"


def player_topic(player_id: int) -> str:
    return f"player:{player_id}"


@receiver(post_delete, sender=Session)
def _session_ended(instance: Session, **kwargs: Any) -> None:
    pubsub.publish_on_commit(session_topic(instance.session_key))


@receiver([post_save, post_delete], sender=Player)
def _player_changed(instance: Player, created: bool = False, **kwargs: Any) -> None:
    if not created:
        pubsub.publish_on_commit(player_topic(instance.pk))
