"""Signing a browser in, and taking in the guest that it was. The player is asked first if a result would be lost."""

from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from spiderhub.accounts import throttle
from spiderhub.accounts.identity import current_guest, current_player
from spiderhub.accounts.models import Player
from spiderhub.accounts.sessions import sign_in_stamp
from spiderhub.core import locks
from spiderhub.players import merging

CLASHES_SHOWN = 20

PENDING_LOGIN = "pending_login"
"""A cookie, since the guest's session may be shared with a browser that has not given the password."""

PENDING_SECONDS = 600


def sign_in(request: HttpRequest, player: Player, destination: str, *, merge: bool = True) -> HttpResponse:
    if merge and (guest := current_guest(request)) and guest != player and merging.merge(player, guest):
        messages.success(request, _("What you played as a guest here has been added to your games."))
    with transaction.atomic():
        # Checking a password takes long enough for its player to be deleted.
        locks.player(player)
        auth.login(request, player)
    response = HttpResponseRedirect(destination)
    if not player.is_guest:
        throttle.remember_browser(response, player)
    return response


def sign_in_or_ask(request: HttpRequest, account: Player, destination: str) -> HttpResponse:
    """For a browser that has just given the password. Our forms post `ask`; a program could not answer."""
    guest = current_guest(request)
    if not (guest and "ask" in request.POST and _would_lose_something(account, guest)):
        return sign_in(request, account, destination)
    response = redirect("players:merge")
    response.set_signed_cookie(
        PENDING_LOGIN,
        f"{account.pk} {sign_in_stamp(account)} {iri_to_uri(destination)}",
        salt=_salt(request),
        max_age=PENDING_SECONDS,
        path=reverse("players:merge"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _would_lose_something(account: Player, guest: Player) -> bool:
    preview = merging.preview(account, guest)
    return any(preview) if account.is_bot else bool(preview.clashes)


def _salt(request: HttpRequest) -> str:
    """The pending login ends with the guest's session."""
    return f"{PENDING_LOGIN}:{request.session.session_key}"


def describe(player: Player, guest: Player) -> dict[str, Any]:
    """The context of players/merge_preview.html."""
    preview = merging.preview(player, guest)
    games = sorted(guests_game.pk for _deal, _kept, guests_game in preview.clashes)
    return {
        "keeper": player,
        "guest": guest,
        "preview": preview,
        "clashes": preview.clashes[:CLASHES_SHOWN],
        "more_clashes": max(0, len(games) - CLASHES_SHOWN),
        "shown": sha256(" ".join(games).encode()).hexdigest()[:16] if games else "",
    }


def was_shown(request: HttpRequest, player: Player, guest: Player | None) -> bool:
    """False if the page that posted this listed other clashes, as when another tab has played on."""
    if not guest or "shown" not in request.POST or describe(player, guest)["shown"] in ("", request.POST["shown"]):
        return True
    messages.warning(request, _("More has been played since this page was opened. Please look again."))
    return False


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest) -> HttpResponse:
    guest = current_guest(request)
    pending = request.get_signed_cookie(PENDING_LOGIN, "", salt=_salt(request), max_age=PENDING_SECONDS)
    account_id, stamp, destination = pending.split(" ", 2) if pending else ("0", "", "")
    account = Player.objects.filter(pk=account_id, is_active=True).first()
    choice = request.POST.get("merge", "yes")
    if not (guest and account and stamp == sign_in_stamp(account)):
        response = _start_again(request)
    elif choice == "cancel":
        response = redirect("site:home")
    elif request.method == "POST" and (choice == "no" or was_shown(request, account, guest)):
        response = sign_in(request, account, destination, merge=choice != "no")
    else:
        return render(request, "players/merge.html", describe(account, guest))
    response.delete_cookie(PENDING_LOGIN, path=reverse("players:merge"), samesite="Lax")
    return response


def _start_again(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) and not player.is_guest:
        return redirect("site:home")
    messages.warning(request, _("That page is out of date, and nothing was merged. Please log in again."))
    return redirect("players:login")
