"""Carries sessions and tokens over to a new secret key."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing

from spiderhub.accounts.models import Player, Token
from spiderhub.accounts.sessions import FORMER, sign_in_stamp

AT_ONCE = 500


def sessions_are_readable() -> bool:
    """Whether this process's key is the one that signed the latest session."""
    if not (session := Session.objects.order_by("expire_date").last()):
        return True
    try:
        signing.loads(session.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True


def sign_again(old_key: str | None) -> None:
    """Sign with this process's key all that `old_key` left valid. Call it in a transaction, while no server runs.

    With no old key only guests can be kept: nothing else shows that a new password has not ended a session or a token.
    """
    fallbacks, settings.SECRET_KEY_FALLBACKS = settings.SECRET_KEY_FALLBACKS, [old_key] if old_key else []
    try:
        after = ""
        while batch := list(Session.objects.filter(pk__gt=after).order_by("pk")[:AT_ONCE]):
            _sign_sessions(batch)
            after = batch[-1].pk
    finally:
        settings.SECRET_KEY_FALLBACKS = fallbacks
    for token in Token.objects.select_related("player") if old_key else ():
        if token.stamp == sign_in_stamp(token.player, old_key):
            Token.objects.filter(pk=token.pk).update(stamp=sign_in_stamp(token.player))


def _sign_sessions(sessions: list[Session]) -> None:
    contents = [_read(session) for session in sessions]
    sign_ins = [part for data in contents for part in (data, data.get(FORMER, {})) if auth.SESSION_KEY in part]
    players = Player.objects.in_bulk([int(sign_in[auth.SESSION_KEY]) for sign_in in sign_ins])
    for sign_in in sign_ins:
        player = players.get(int(sign_in[auth.SESSION_KEY]))
        if player and (
            player.is_guest or sign_in.get(auth.HASH_SESSION_KEY, "") in player.get_session_auth_fallback_hash()
        ):
            sign_in[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    for session, data in zip(sessions, contents, strict=True):
        session.session_data = SessionStore().encode(data)
    Session.objects.bulk_update(sessions, ["session_data"])


def _read(session: Session) -> dict[str, Any]:
    """A session is signed and not encrypted, so any key can stand in for the one that signed it."""
    store = SessionStore()
    return store.decode(signing.Signer(salt=store.key_salt).sign(session.session_data.rpartition(":")[0]))
