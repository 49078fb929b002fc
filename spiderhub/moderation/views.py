"""/report/, which takes a `game`, a `player` by their profile's code, a `club`, its `invite` or a `tournament`.

With none of them it asks for a name. A name in a group is chosen as it is shown, so the page never tells whose it is.
"""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from spiderhub.accounts.identity import current_player
from spiderhub.accounts.models import Player
from spiderhub.clubs import members
from spiderhub.clubs.models import Club
from spiderhub.core.forms import LinesField
from spiderhub.moderation import group_names, reports
from spiderhub.moderation.models import LONGEST_REASON
from spiderhub.moderation.reports import Subject
from spiderhub.tournaments.models import Tournament
from spiderhub.tournaments.tables import name_shown_for


class _ReasonForm(forms.Form):
    reason = LinesField(
        label=gettext_lazy("What is wrong?"),
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
    )
    field_order = ["player", "shown", "reason"]


class _PlayerForm(_ReasonForm):
    player = forms.CharField(
        label=gettext_lazy("The player’s name"),
        help_text=gettext_lazy("For a name in a club or a tournament, use “Report a name” on its page."),
        max_length=200,
        widget=forms.TextInput({"dir": "auto"}),
    )

    def clean_player(self) -> Subject:
        if player := reports.player_named(self.cleaned_data["player"]):
            return reports.about_player(player)
        raise forms.ValidationError(_("Nobody has that name. Copy it just as it is shown."), code="unknown")


class _GroupForm(_ReasonForm):
    shown = forms.ChoiceField(
        label=gettext_lazy("Which name?"),
        error_messages={"invalid_choice": gettext_lazy("That name is no longer shown there.")},
        widget=forms.Select({"translate": "no"}),
    )

    def __init__(self, data: Any, names: list[Subject]) -> None:
        super().__init__(data)
        self._names = {f"{'player' if each.player_id else 'group'}:{each.name}": each for each in names}
        field: Any = self.fields["shown"]
        field.choices = [(key, each.name) for key, each in self._names.items()]

    def clean_shown(self) -> Subject:
        return self._names[self.cleaned_data["shown"]]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    game = reports.result_of(request.GET["game"]) if "game" in request.GET else None
    subject, name, (names, back) = None, None, _group(request)
    if game:
        subject, name = reports.about_player(game.player, game), name_shown_for(game)
    elif "player" in request.GET:
        player = Player.objects.by_profile_code(request.GET["player"])
        # A code alone must not tell a private profile's name.
        subject, name = reports.about_player(player), None if player.private_profile else player.username
    form = _ReasonForm(data) if subject else _GroupForm(data, names) if names else _PlayerForm(data)
    if form.is_valid():
        said = form.cleaned_data
        subject = subject or said.get("shown") or said["player"]
        reports.make(current_player(request), subject, said["reason"])
        messages.success(request, _("Thank you. Your report has gone to whoever runs this site."))
        return redirect(back)
    return render(request, "moderation/report.html", {"form": form, "name": name, "game": game})


def _group(request: HttpRequest) -> tuple[list[Subject], str]:
    """The names that the asker is shown in the group that the address names, if any, and the page to go back to."""
    if "club" in request.GET:
        club = members.membership(Club.objects.by_id(request.GET["club"]), current_player(request)).club
        return group_names.in_club(club), club.get_absolute_url()
    if "invite" in request.GET:
        club = Club.objects.by_invite(request.GET["invite"])
        return [Subject(club.name, club_id=club.pk)], club.invite_path
    if "tournament" in request.GET:
        tournament = Tournament.objects.by_code(request.GET["tournament"])
        return group_names.in_tournament(tournament), tournament.get_absolute_url()
    return [], reverse("site:home")
