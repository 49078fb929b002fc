"""Finds the player that cookies or a token sign in, and notifies sockets when a sign-in may have ended."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils.crypto import constant_time_compare, salted_hmac

from spiderhub.accounts import guest_cookies, session_upkeep
from spiderhub.accounts.models import Player, Token
from spiderhub.realtime.pubsub import pubsub

FORMER = "former_player"

_SIGNING_IN = Player.objects.filter(leaving=False, house_level=None)


class SignedOut(NamedTuple):
    """Whom a browser was signed in as, and what put an end to that. One who is `gone` was merged or deleted."""

    player: Player | None
    reason: Literal["banned", "password", "gone"]


def session_of(cookies: Mapping[str, str]) -> SessionBase:
    """A cookie can hold any character, and PostgreSQL refuses to look for a NUL."""
    key = cookies.get(settings.SESSION_COOKIE_NAME, "")
    return SessionStore(key if key.isascii() and key.isalnum() else None)


def identify(session: SessionBase, cookies: Mapping[str, str]) -> tuple[SessionBase, Player | None]:
    """The browser's session and player. A guest cookie stands in for a `session` that names nobody."""
    if auth.SESSION_KEY in session:
        return session, _signed_in(session)
    for spare in guest_cookies.read(cookies):
        if spare.session_key != session.session_key:
            found = SessionStore(spare.session_key)
            guest = _signed_in(found)
            if guest and guest.is_guest and guest.sign_in_version == spare.version:
                return found, guest
    return session, None


def _signed_in(session: SessionBase) -> Player | None:
    """`auth.get_user` would erase a session whose password has changed, and with it the reason to give its browser."""
    player = _named_in(session)
    return player if player and player.is_active and _has_password_of(session, player) else None


def _named_in(data: SessionBase | dict[str, str]) -> Player | None:
    player_id = data.get(auth.SESSION_KEY)
    return next(iter(_SIGNING_IN.filter(pk=player_id)), None) if player_id else None


def _has_password_of(data: SessionBase | dict[str, str], player: Player) -> bool:
    return constant_time_compare(data.get(auth.HASH_SESSION_KEY, ""), player.get_session_auth_hash())


def new_session(guest: Player, old: SessionBase) -> SessionBase:
    """A session for a new guest. It remembers whom `old` was signed out of, for `signed_out`."""
    session = SessionStore()
    session[auth.SESSION_KEY] = str(guest.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = guest.get_session_auth_hash()
    if auth.SESSION_KEY in old:
        session[FORMER] = {key: old.get(key, "") for key in (auth.SESSION_KEY, auth.HASH_SESSION_KEY)}
    return session


def signed_out(session: SessionBase, current: Player | None) -> SignedOut | None:
    """Why this browser lost a player without logging out, if it did. `current` is who it is now."""
    former = session.get(FORMER, {}) if current else session
    if not (player := _named_in(former)):
        return SignedOut(None, "gone") if not current and auth.SESSION_KEY in former else None
    if not player.is_active:
        return SignedOut(player, "banned")
    return None if _has_password_of(former, player) else SignedOut(player, "password")


def sign_in_stamp(player: Player, key: str | None = None) -> str:
    """Changes when the player registers, gets another password or is banned, which voids whatever bears it."""
    return salted_hmac(__name__, f"{player.password}:{player.sign_in_version}", key, algorithm="sha256").hexdigest()


def holder_of(token: str) -> Player | None:
    """An operator's powers are only ever behind their password."""
    for found in Token.objects.filter(digest=Token.digest_of(token)).select_related("player"):
        player = found.player
        if player.is_active and not (player.is_staff or player.is_superuser) and found.stamp == sign_in_stamp(player):
            return player
    return None


def player_of(cookies: Mapping[str, str], token: str | None = None) -> Player | None:
    """The player whom a socket's token signs in, or its cookies if it gave none."""
    if token is not None:
        return holder_of(token)
    session, player = identify(session_of(cookies), cookies)
    if player:
        session_upkeep.note_arrival(session)
    return player


def session_topics(cookies: Mapping[str, str]) -> set[str]:
    """One for each session that these cookies could be signed in by."""
    spares = [spare.session_key for spare in guest_cookies.read(cookies)]
    return {_session_topic(key) for key in (cookies.get(settings.SESSION_COOKIE_NAME, ""), *spares)}


def _session_topic(session_key: str) -> str:
    # Topics pass through Redis, which has no business knowing the key.
    return f"session:{sha256(session_key.encode()).hexdigest()[:20]}"


def player_topic(player_id: int) -> str:
    return f"player:{player_id}"


@receiver(post_delete, sender=Session)
def _session_ended(instance: Session, **kwargs: Any) -> None:
    pubsub.publish_on_commit(_session_topic(instance.session_key))


@receiver([post_save, post_delete], sender=Player)
def _player_changed(instance: Player, created: bool = False, **kwargs: Any) -> None:
    if not created:
        pubsub.publish_on_commit(player_topic(instance.pk))


@receiver(post_save, sender=Player)
def _void_on_ban(instance: Player, **kwargs: Any) -> None:
    if not instance.is_active:
        instance.sign_in_version += 1
        Player.objects.filter(pk=instance.pk).update(sign_in_version=instance.sign_in_version)
