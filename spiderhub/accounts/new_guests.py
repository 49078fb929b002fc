"""The guest whom a visitor's POST makes. If its reply is lost, so is the cookie, and the same POST must find them."""

from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from spiderhub.accounts import session_upkeep, sessions
from spiderhub.accounts.guests import make_guest
from spiderhub.accounts.models import NewGuest, Player

WINDOW = timedelta(minutes=5)


def find(browser: str) -> tuple[SessionBase, Player] | None:
    """The guest whom the request with this fingerprint has lately made, unless their cookie has come back."""
    made = next(iter(NewGuest.objects.filter(pk=browser)), None)
    if not made or made.made_at <= timezone.now() - WINDOW:
        return None
    session, guest = sessions.identify(SessionStore(made.session_id), {})
    return (session, guest) if guest and guest.is_guest and not guest.sign_in_version else None


def make(browser: str | None, old: SessionBase) -> tuple[SessionBase, Player]:
    """A guest and their stored session. Call it in a transaction: a copy of the request waits here, and finds them."""
    if browser:
        _, is_first = NewGuest.objects.select_for_update().get_or_create(pk=browser)
        if not is_first and (found := find(browser)):
            return found
    session = sessions.new_session(guest := make_guest(), old)
    if browser:
        session[session_upkeep.AWAITED] = browser
    session_upkeep.mark_renewed(session)
    session.create()
    # It is stored, so the middleware has only to send its cookie.
    session.modified = False
    if browser:
        NewGuest.objects.filter(pk=browser).update(session=session.session_key, made_at=timezone.now())
    return session, guest
