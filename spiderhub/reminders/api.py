from typing import Annotated

import msgspec
from django.http import HttpRequest

from spiderhub.accounts.identity import require_browser
from spiderhub.api.json_views import read_body, route
from spiderhub.core import limits
from spiderhub.core.replies import Nothing, about
from spiderhub.reminders import keys, replies, subscriptions


class BrowserKeys(msgspec.Struct):
    p256dh: str
    auth: str


class PushSubscription(msgspec.Struct):
    endpoint: str
    keys: BrowserKeys
    time_zone: Annotated[str, about("Such as Asia/Kolkata. Until one is known, the site's is used.")] = ""
    expiration_time: Annotated[float | None, about("Not used: the push service says when an endpoint has gone.")] = (
        msgspec.field(default=None, name="expirationTime")
    )


@route("GET")
def key(request: HttpRequest) -> replies.PushKey:
    """The site's public key, with which a browser subscribes to reminders."""
    return replies.PushKey(keys.public_key())


@route("POST", body=PushSubscription, needs_player=True, takes_token=False)
def subscribe(request: HttpRequest) -> Nothing:
    """Send reminders to this browser, in the request's language, until it logs out."""
    player, given = require_browser(request), read_body(request, PushSubscription)
    limits.ACCOUNT_CHANGES.spend(player.pk)
    session_key = request.session.session_key or ""
    subscriptions.subscribe(player, session_key, given.endpoint, given.keys.p256dh, given.keys.auth, given.time_zone)
    return Nothing()
