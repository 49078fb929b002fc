from typing import Any

import msgspec
from django.http import HttpRequest

from spiderhub.accounts import forms, sign_in_links, tokens
from spiderhub.accounts.identity import require_browser, require_player, token_of
from spiderhub.core import limits
from spiderhub.core.errors import Refused
from spiderhub.core.json_views import read_body, route
from spiderhub.core.links import absolute
from spiderhub.players.editing import save_with_name


class NewName(msgspec.Struct):
    username: str


@route("POST")
def make_link(request: HttpRequest) -> dict[str, Any]:
    return {"url": absolute(request, sign_in_links.path_of(sign_in_links.make(require_browser(request))))}


@route("POST")
def make_token(request: HttpRequest) -> dict[str, Any]:
    player = require_player(request)
    limits.ACCOUNT_CHANGES.spend(player.pk)
    return {"token": tokens.make(player, asked_with=token_of(request))}


@route("POST")
def revoke_token(request: HttpRequest) -> dict[str, Any]:
    tokens.revoke(require_player(request), asked_with=token_of(request))
    return {}


@route("POST")
def rename_in_place(request: HttpRequest) -> dict[str, Any]:
    """For a challenge's page. Nobody can leave a race's lobby without risking the start."""
    player = require_browser(request)
    limits.ACCOUNT_CHANGES.spend(player.pk)
    form = forms.NameForm(player, data={"username": read_body(request, NewName).username})
    if form.is_valid() and (renamed := save_with_name(form)):
        return {"name": renamed.username}
    raise Refused("bad_name", detail=form.errors["username"][0])
