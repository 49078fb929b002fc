"""/report/, which takes a `game`, a `player` by their profile's code, or else asks for a name."""

import re

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from spiderhub.accounts.identity import asker_of, current_player
from spiderhub.accounts.models import Player
from spiderhub.moderation import reports
from spiderhub.moderation.models import LONGEST_PAGE, LONGEST_REASON


class _ReasonForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("What is wrong?"),
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
    )


class _NameForm(_ReasonForm):
    player = forms.CharField(
        label=gettext_lazy("The player’s name"), max_length=200, widget=forms.TextInput({"dir": "auto"})
    )
    field_order = ["player", "reason"]

    def clean_player(self) -> Player:
        if player := reports.player_named(self.cleaned_data["player"]):
            return player
        raise forms.ValidationError(_("Nobody has that name. Copy it just as it is shown."), code="unknown")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest) -> HttpResponse:
    game = reports.result_of(request.GET["game"]) if "game" in request.GET else None
    player = Player.objects.by_profile_code(request.GET["player"]) if "player" in request.GET else None
    player, page = game.player if game else player, _own_page(request.GET.get("page", ""))
    form = (_ReasonForm if player else _NameForm)(request.POST if request.method == "POST" else None)
    if form.is_valid():
        said = form.cleaned_data
        reports.make(asker_of(request), current_player(request), player or said["player"], said["reason"], game, page)
        messages.success(request, _("Thank you. Your report has gone to whoever runs this site."))
        return redirect("site:home")
    # A code alone must not tell a private profile's name, nor the name behind one that is gone by on `page`.
    named = player if player and not page and (game or not player.private_profile) else None
    return render(request, "moderation/report.html", {"form": form, "player": named, "game": game})


def _own_page(path: str) -> str:
    """The operator will follow it, so it must be a page of this site."""
    plain = len(path) <= LONGEST_PAGE and re.fullmatch(r"(/[\w-]+)+/", path, re.ASCII)
    return path if plain and is_valid_path(path) else ""
