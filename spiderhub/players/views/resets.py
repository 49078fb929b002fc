"""Forgotten passwords: a one-time link, sent by mail or handed over by the operator."""

import logging
import threading
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.tokens import default_token_generator
from django.core import mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from spiderhub.accounts.forms import NewPasswordForm, ResetRequestForm
from spiderhub.accounts.identity import client_network
from spiderhub.accounts.models import Player
from spiderhub.core import limits
from spiderhub.core.text import fold, isolated
from spiderhub.players.views.merges import sign_in_or_ask

logger = logging.getLogger(__name__)

ACCOUNTS_FOR_AN_ADDRESS = 10
_senders = threading.BoundedSemaphore(20)


def reset_path(player: Player) -> str:
    """It stops working after a day, or once the player logs in or changes their password or email."""
    player_id = urlsafe_base64_encode(str(player.pk).encode())
    return reverse("players:reset_confirm", args=[player_id, default_token_generator.make_token(player)])


def _own_origin(request: HttpRequest) -> str:
    """Never the Host header: whoever asks for the mail chooses that, and would be sent the token."""
    host, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]
    return settings.PUBLIC_URL or f"http://{f'[{host}]' if ':' in host else host}:{port}"


@never_cache
def ask(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_MAIL:
        return render(request, "players/reset_by_operator.html")
    form = ResetRequestForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "players/reset.html", {"form": form})
    address = form.cleaned_data["email"]
    limits.RESETS.spend(client_network(request))
    limits.RESETS_BY_EMAIL.spend(fold(address))
    accounts = Player.objects.filter(email__iexact=address, is_active=True, is_guest=False).order_by("pk")
    if letters := [_letter(request, account) for account in accounts[:ACCOUNTS_FOR_AN_ADDRESS]]:
        _send_later(letters)
    return redirect("players:reset_sent")


def _letter(request: HttpRequest, account: Player) -> mail.EmailMessage:
    link = _own_origin(request) + reset_path(account)
    context = {"site": settings.SITE_NAME, "name": isolated(account.username), "link": link}
    body = render_to_string("players/reset_mail.txt", context)
    return mail.EmailMessage(_("Reset your %(site)s password") % context, body, to=[account.email])


def _send_later(letters: list[mail.EmailMessage]) -> None:
    """Away from the request, where the mail server's delay or failure would show that the address is known."""

    def send() -> None:
        try:
            mail.get_connection().send_messages(letters)
        except Exception as error:
            logger.error("A password reset mail could not be sent", exc_info=error)
        finally:
            _senders.release()

    if _senders.acquire(blocking=False):
        threading.Thread(target=send, name="mail", daemon=True).start()
    else:
        logger.error("A password reset mail was dropped, because the mail server has not taken the earlier ones")


class ConfirmView(auth_views.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "players/reset_confirm.html"

    def get_user(self, uidb64: str) -> Any:
        player: Any = super().get_user(uidb64)
        return player if player and player.is_active and not (player.is_guest or player.house_level) else None

    def form_valid(self, form: Any) -> HttpResponse:
        limits.RESETS.spend(client_network(self.request))
        del self.request.session[auth_views.INTERNAL_RESET_SESSION_TOKEN]
        messages.success(self.request, _("Your password has been changed, and your other devices are logged out."))
        return sign_in_or_ask(self.request, form.save(), reverse("site:home"))
