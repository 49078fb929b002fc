"""The page on which a player chooses their reminders."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from spiderhub.accounts.models import Player
from spiderhub.players.views.account import own_page
from spiderhub.reminders import subscriptions
from spiderhub.reminders.forms import PreferencesForm
from spiderhub.reminders.models import Preferences


@own_page
def choices(request: HttpRequest, player: Player) -> HttpResponse:
    preferences = Preferences.objects.filter(player=player).first() or Preferences()
    form = PreferencesForm(request.POST if request.method == "POST" else None, initial=model_to_dict(preferences))
    if form.is_valid():
        subscriptions.choose(player, **form.cleaned_data)
        messages.success(request, _("Your reminders have been saved."))
        return redirect("reminders:choices")
    return render(request, "reminders/choices.html", {"form": form})


@require_POST
@own_page
def turn_off(request: HttpRequest, player: Player) -> HttpResponse:
    subscriptions.of_browser(request).delete()
    messages.success(request, _("This device will get no more reminders."))
    return redirect("reminders:choices")
