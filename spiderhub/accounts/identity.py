"""Who is asking, and the making of a guest when a visitor first plays."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import HttpRequest

from spiderhub.accounts import idempotency, new_guests, sessions
from spiderhub.accounts.models import Player
from spiderhub.api.bearer import bearer_token
from spiderhub.core import askers, limits
from spiderhub.core.errors import Refused

BROWSER = "spiderhub.browser"
"""In `request.META`: the fingerprint by which a visitor's POST finds its guest when it is sent again."""


def current_player(request: HttpRequest) -> Player | None:
    """The player, or None for a visitor."""
    return request.user if isinstance(request.user, Player) else None


def require_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise Refused("forbidden")


def token_of(request: HttpRequest) -> str | None:
    """Only the API takes a token. The pages, where an account is changed or deleted, need a cookie."""
    return bearer_token(request.META.get("HTTP_AUTHORIZATION", "")) if request.path.startswith("/api/") else None


def require_browser(request: HttpRequest) -> Player:
    """The player, for what a token must not do: whatever would outlast its revocation, or lock its owner out."""
    if token_of(request) is not None:
        raise Refused("forbidden")
    return require_player(request)


def current_guest(request: HttpRequest) -> Player | None:
    player = current_player(request)
    return player if player and player.is_guest else None


def signed_out(request: HttpRequest) -> sessions.SignedOut | None:
    """Why this browser is no longer the player that it was. Nobody else's browser can learn it."""
    player = current_player(request)
    return sessions.signed_out(request.session, player)


def client_network(request: HttpRequest) -> str:
    """What the request's limits are counted against."""
    return askers.network_of(request.META.get("REMOTE_ADDR", ""))


@contextmanager
def acting_player(request: HttpRequest) -> Iterator[Player]:
    """The player, who is made now if this is a visitor. If the block is refused, no guest is left behind."""
    if player := current_player(request):
        yield player
        return
    limits.NEW_GUESTS.spend(client_network(request))
    with transaction.atomic():
        session, guest = new_guests.make(request.META.get(BROWSER), request.session)
        idempotency.hand_over(request, guest)
        yield guest
    # `auth.login` would also change the CSRF token under the pages that the visitor has open.
    request.session, request.user = session, guest
