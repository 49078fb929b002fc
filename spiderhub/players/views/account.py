"""/accounts/ and the changes that a player makes there."""

from collections.abc import Callable
from functools import wraps

import msgspec
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from spiderhub.accounts import forms, sign_in_links, throttle
from spiderhub.accounts.identity import require_player
from spiderhub.accounts.models import Player
from spiderhub.api.json_views import read_query
from spiderhub.core import limits, locks
from spiderhub.play import replays
from spiderhub.players import exporting
from spiderhub.players.deleting import delete_player
from spiderhub.players.editing import amend, save_with_name
from spiderhub.players.views.links import SHARED


class _Part(msgspec.Struct):
    part: int = 1


def own_page(view: Callable[[HttpRequest, Player], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Sends a visitor to log in, and counts each POST before the view can hash a password."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        player = require_player(request)
        if request.method == "POST":
            limits.ACCOUNT_CHANGES.spend(player.pk)
        return view(request, player)

    return never_cache(sensitive_post_parameters()(login_required(guarded)))


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("players:account")


@own_page
def overview(request: HttpRequest, player: Player) -> HttpResponse:
    """A POST here renames the player."""
    form = forms.NameForm(player, data=_posted(request), initial={"username": player.username})
    if form.is_valid() and (renamed := save_with_name(form)):
        response = _done(request, _("Your name has been changed."))
        if not renamed.is_guest:
            throttle.remember_browser(response, renamed)
        return response
    context = {
        "form": form,
        "parts": range(1, exporting.count_parts(player) + 1),
        "sends_mail": settings.SENDS_MAIL,
        "may_link": sign_in_links.may_have_one(player),
        "is_shared": SHARED in request.session,
        "rename": player.renames.filter(new_name=player.username).last(),
    }
    return render(request, "players/account.html", context)


@require_POST
@own_page
def set_privacy(request: HttpRequest, player: Player) -> HttpResponse:
    amend(player, private_profile=(private := request.POST.get("profile") != "public"))
    return _done(request, _("Your profile is now private.") if private else _("Your profile is now public."))


@own_page
def change_email(request: HttpRequest, player: Player) -> HttpResponse:
    if player.is_guest:
        return redirect("players:register")
    form = forms.EmailForm(player, data=_posted(request), initial={"email": player.email})
    if form.is_valid():
        player.email = form.cleaned_data["email"]
        with transaction.atomic():
            locks.player(player)
            player.save(update_fields=["email"])
        return _done(request, _("Your email has been saved.") if player.email else _("Your email has been removed."))
    return render(request, "players/email.html", {"form": form})


@own_page
def change_password(request: HttpRequest, player: Player) -> HttpResponse:
    if player.is_guest:
        return redirect("players:register")
    form = forms.PasswordChangeForm(player, data=_posted(request))
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        return _done(request, _("Your password has been changed, and your other devices are logged out."))
    return render(request, "players/password.html", {"form": form})


@own_page
def download(request: HttpRequest, player: Player) -> HttpResponse:
    exporting.DOWNLOADS.spend(player.pk)
    part = read_query(request, _Part).part
    disposition = f'attachment; filename="spiderhub-data-{part}.json"'
    with replays.turn_for(exporting.ACTIONS_IN_A_PART):
        body = msgspec.json.encode(exporting.part_of(player, part))
    return HttpResponse(body, content_type="application/json", headers={"Content-Disposition": disposition})


@own_page
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = (forms.GuestDeletionForm if player.is_guest else forms.ConfirmedForm)(player, data=_posted(request))
    if form.is_valid():
        delete_player(player)
        auth.logout(request)
        messages.success(request, _("Your account and your games have been deleted."))
        response = redirect("site:home")
        response.delete_cookie(throttle.KNOWN_BROWSER)
        return response
    return render(request, "players/delete.html", {"form": form})
