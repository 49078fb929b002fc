"""What is stored when a session's cookie comes back: that it has arrived, and once a day that it is still in use."""

import time
from contextlib import suppress
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.db import DatabaseError, transaction
from django.dispatch import receiver
from django.http import HttpRequest

from spiderhub.accounts.models import NewGuest, SignInLink

RENEWAL_SECONDS = 24 * 3600

AWAITED = "awaited_by"
"""In a session whose cookie has yet to come back: the fingerprint that can ask for it again until then."""

_RENEWED_AT = "renewed_at"


def note_arrival(session: SessionBase) -> None:
    """The browser has this session's cookie, so nobody may get it by repeating a request."""
    if not (browser := session.get(AWAITED)):
        return
    was_modified = session.modified
    with suppress(UpdateError, DatabaseError), transaction.atomic():
        NewGuest.objects.filter(pk=browser).delete()
        SignInLink.objects.filter(used_by=browser).delete()
        del session[AWAITED]
        session.save()
    # Django's middleware would send the cookie again too, and answer 400 if the session had just ended.
    session.modified = was_modified


def renew(session: SessionBase) -> bool:
    """Put off the session's expiry if that is due, and say whether its cookies should be sent again."""
    if 0 <= time.time() - session.get(_RENEWED_AT, 0) < RENEWAL_SECONDS:
        return False
    with suppress(UpdateError, DatabaseError):
        mark_renewed(session)
        session.save()
        return True
    return False


def mark_renewed(session: SessionBase) -> None:
    session[_RENEWED_AT] = int(time.time())


@receiver(user_logged_in)
def _begin_afresh(request: HttpRequest, **kwargs: Any) -> None:
    mark_renewed(request.session)
