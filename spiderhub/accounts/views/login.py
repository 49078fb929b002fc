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

from spiderhub.accounts import throttle
from spiderhub.accounts.credentials import CredentialsForm
from spiderhub.accounts.forms import RegistrationForm
from spiderhub.accounts.identity import client_network, current_player, signed_out
from spiderhub.accounts.views.merges import sign_in, sign_in_or_ask
from spiderhub.core import limits
from spiderhub.players.editing import save_with_name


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
            return sign_in(request, account, onward or reverse("site:home"))
    return render(request, "accounts/register.html", {"form": form, "next": onward})


class LoginView(auth_views.LoginView):
    """Also the admin's login, so that no way to try a password goes round the throttle."""

    form_class = CredentialsForm
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        for_operators = self.get_success_url().startswith(reverse("admin:index")) and not self.request.user.is_staff
        return super().get_context_data(signed_out=signed_out(self.request), for_operators=for_operators, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        throttle.spend_login(request, request.POST.get("username", ""))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        return sign_in_or_ask(self.request, form.get_user(), self.get_success_url())
