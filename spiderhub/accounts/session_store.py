"""Django's database sessions, stored just as it stores them, with less work for each request."""

import secrets
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from spiderhub.core.prepared import prepared


class SessionStore(db.SessionStore):
    """Its name salts the signatures, so it must stay that of Django's class."""

    def load(self) -> dict[str, Any]:
        for session in _stored(str(self.session_key)):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        self._session_key = None
        return {}

    def _get_new_session_key(self) -> str:
        """Django would first ask whether it is taken. If it ever were, the insert would fail and be tried again."""
        return secrets.token_hex(16)


@prepared
def _stored(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)
