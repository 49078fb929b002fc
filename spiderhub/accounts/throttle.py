"""How often a password may be guessed, counted so that a guesser uses up only their own tries."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from spiderhub.accounts.identity import client_network
from spiderhub.accounts.models import Player
from spiderhub.accounts.names import folded_skeleton, name_key, tidy_name
from spiderhub.core import limits

KNOWN_BROWSER = "known_browser"
"""A cookie that proves this browser has logged in under a name. It holds a signature and not the name."""


def spend_login(request: HttpRequest, name: str) -> None:
    """A name's tries are counted for each address. Browsers that have used it before are counted apart from those,
    so not even someone on the player's own network can lock them out.
    """
    key = name_key(name)
    known = request.get_signed_cookie(KNOWN_BROWSER, None, salt=key) is not None
    limits.LOGINS.spend((client_network(request), known))
    # A lookalike spelling can log in too, so it buys no more tries.
    limits.LOGINS_BY_NAME.spend((key, None) if known else (folded_skeleton(tidy_name(name)), client_network(request)))


def remember_browser(response: HttpResponse, player: Player) -> None:
    response.set_signed_cookie(
        KNOWN_BROWSER,
        "yes",
        salt=player.name_key,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
