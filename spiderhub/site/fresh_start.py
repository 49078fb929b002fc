"""A fresh start for a player's own statistics. It is only a date from which they count, so it can be undone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from spiderhub.accounts.identity import require_player
from spiderhub.accounts.models import Player


@require_POST
def fresh_start(request: HttpRequest) -> HttpResponse:
    since = None if "undo" in request.POST else timezone.now()
    Player.objects.filter(pk=require_player(request).pk).update(statistics_since=since)
    return redirect(f"{reverse('site:profile')}#statistics")
