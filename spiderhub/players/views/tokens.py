"""/accounts/bot/, where an account becomes a bot, and its token is made and revoked."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from spiderhub.accounts import forms, tokens
from spiderhub.accounts.identity import require_player
from spiderhub.accounts.models import Player
from spiderhub.players.views.account import own_page


@own_page
def manage(request: HttpRequest, player: Player) -> HttpResponse:
    """A POST here makes a token, and shows it this once."""
    obstacle, posted = tokens.obstacle(player), request.POST if request.method == "POST" else None
    form = (forms.PlayerForm if player.is_bot else forms.BecomeBotForm)(player, data=posted)
    if not obstacle and form.is_valid():
        return render(request, "players/token_made.html", {"token": tokens.make(player)})
    return render(request, "players/token.html", {"form": form, "obstacle": obstacle, "token": tokens.working(player)})


@require_POST
def revoke(request: HttpRequest) -> HttpResponse:
    """No limit counts this, since a stolen token could use the limit up."""
    tokens.revoke(require_player(request))
    messages.success(request, _("The token has been revoked."))
    return redirect("players:token")
