"""Registering and logging in. Either way, a guest keeps what they have played."""

from typing import Any

from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from spiderhub.accounts import throttle
from spiderhub.accounts.forms import LoginForm, RegistrationForm
from spiderhub.accounts.identity import client_network, current_player
from spiderhub.accounts.models import Player
from spiderhub.core import limits
from spiderhub.players import merging
from spiderhub.players.editing import save_with_name


def log_in(request: HttpRequest, account: Player, destination: str) -> HttpResponse:
    """Log in, bringing along the guest that this browser was."""
    if (guest := current_player(request)) and guest.is_guest and guest != account:
        merging.merge(account, guest)
        messages.success(request, _("What you played as a guest is now part of this account."))
    auth.login(request, account)
    response = HttpResponseRedirect(destination)
    throttle.remember_browser(response, account)
    return response


def _next_page(request: HttpRequest) -> str:
    """Where the player was going, if that is on this site."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    return wanted if url_has_allowed_host_and_scheme(wanted, request.get_host(), request.is_secure()) else ""


@never_cache
@sensitive_post_parameters()
def register(request: HttpRequest) -> HttpResponse:
    guest, onward = current_player(request), _next_page(request)
    if guest and not guest.is_guest:
        return HttpResponseRedirect(onward) if onward else redirect("accounts:account")
    posted = request.POST if request.method == "POST" else None
    form = RegistrationForm(guest, data=posted, initial={"username": guest and guest.username})
    if form.is_valid():
        limits.REGISTRATIONS.spend(client_network(request))
        password = make_password(form.cleaned_data["password1"])
        if account := save_with_name(form, password=password, email=form.cleaned_data["email"], is_guest=False):
            messages.success(request, _("Your account is ready. Log in on any device to carry on."))
            return log_in(request, account, onward or reverse("site:home"))
    return render(request, "accounts/register.html", {"form": form, "next": onward})


class LoginView(auth_views.LoginView):
    """Also the admin's login, so that no way to try a password goes round the throttle."""

    form_class = LoginForm
    template_name = "accounts/login.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        throttle.spend_login(request, request.POST.get("username", ""))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        return log_in(self.request, form.get_user(), self.get_success_url())
