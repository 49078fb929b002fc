from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.views.decorators.http import require_POST

from spiderhub.accounts import forms, sign_in_links
from spiderhub.accounts.identity import current_player, require_player
from spiderhub.core import limits
from spiderhub.core.json_views import read_body, route
from spiderhub.core.links import absolute
from spiderhub.deals import days
from spiderhub.players.editing import save_with_name


class _NewName(msgspec.Struct):
    username: str


@route("GET")
def me(request: HttpRequest) -> dict[str, Any]:
    get_token(request)
    player, today = current_player(request), days.today()
    return {
        "player": player and {"name": player.username, "guest": player.is_guest},
        "today": today.isoformat(),
        "next_daily_at": days.end_of(today).isoformat(),
    }


@route("POST")
def make_link(request: HttpRequest) -> dict[str, Any]:
    return {"url": absolute(request, sign_in_links.path_of(sign_in_links.make(require_player(request))))}


@require_POST
def rename_in_place(request: HttpRequest) -> HttpResponse:
    """For a challenge's page. Nobody can leave a race's lobby without risking the start."""
    player = require_player(request)
    limits.ACCOUNT_CHANGES.spend(player.pk)
    form = forms.NameForm(player, data={"username": read_body(request, _NewName).username})
    if form.is_valid() and (renamed := save_with_name(form)):
        return JsonResponse({"name": renamed.username})
    return JsonResponse({"code": "bad_name", "message": form.errors["username"][0]}, status=400)
