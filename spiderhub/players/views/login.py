"""Registering and logging in. Either way, a guest keeps what they have played."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from spiderhub.accounts import idempotency, throttle
from spiderhub.accounts.credentials import CredentialsForm
from spiderhub.accounts.forms import RegistrationForm
from spiderhub.accounts.identity import client_network, current_player, signed_out
from spiderhub.accounts.models import Player
from spiderhub.accounts.password_spellings import normalized
from spiderhub.core import limits
from spiderhub.players.editing import save_with_name
from spiderhub.players.views.merges import sign_in, sign_in_or_ask


def _next_page(request: HttpRequest) -> str:
    """Where the player was going, if that is on this site."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    return wanted if url_has_allowed_host_and_scheme(wanted, request.get_host(), request.is_secure()) else ""


@never_cache
@sensitive_post_parameters()
def register(request: HttpRequest) -> HttpResponse:
    guest, onward = current_player(request), _next_page(request)
    if guest and not guest.is_guest:
        return HttpResponseRedirect(onward) if onward else redirect("players:account")
    posted = request.POST if request.method == "POST" else None
    form = RegistrationForm(guest, data=posted, initial={"username": guest and guest.username})
    if account := _registered_before(request) or _new_account(request, form):
        messages.success(request, _("Your account is ready. Log in on any device to carry on."))
        return sign_in(request, account, onward or reverse("site:home"))
    return render(request, "players/register.html", {"form": form, "next": onward})


def _registered_before(request: HttpRequest) -> Player | None:
    """The account that this request made before its server died. The form would call its name taken."""
    account: Player | None = idempotency.made_before(request)
    return account if account and account.is_active and account.check_password(request.POST["password1"]) else None


def _new_account(request: HttpRequest, form: RegistrationForm) -> Player | None:
    if not form.is_valid():
        return None
    limits.REGISTRATIONS.spend(client_network(request))
    password, email = make_password(normalized(form.cleaned_data["password1"])), form.cleaned_data["email"]
    account = idempotency.once(request, lambda: save_with_name(form, password=password, email=email, is_guest=False))
    # An earlier copy's account is taken only by its password, which may have changed since.
    return account if account and account.password == password else _registered_before(request)


class LoginView(auth_views.LoginView):
    """Also the admin's login, so that no way to try a password goes round the throttle."""

    form_class = CredentialsForm
    template_name = "players/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        for_operators = self.get_success_url().startswith(reverse("admin:index")) and not self.request.user.is_staff
        return super().get_context_data(signed_out=signed_out(self.request), for_operators=for_operators, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        throttle.spend_login(request, request.POST.get("username", ""))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        return sign_in_or_ask(self.request, form.get_user(), self.get_success_url())
