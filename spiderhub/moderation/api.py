from typing import Annotated

import msgspec
from django.http import HttpRequest

from spiderhub.accounts.identity import current_player
from spiderhub.api.json_views import read_body, route
from spiderhub.core.errors import Refused
from spiderhub.core.replies import Nothing
from spiderhub.core.text import has_control
from spiderhub.moderation import reports
from spiderhub.moderation.models import LONGEST_REASON


class NewReport(msgspec.Struct):
    player: Annotated[str, msgspec.Meta(max_length=200, description="A name.")]
    reason: Annotated[str, msgspec.Meta(max_length=LONGEST_REASON)] = ""
    game: Annotated[str, msgspec.Meta(description="A ranked game of theirs, to report its result.")] | None = None


@route("POST", body=NewReport)
def report(request: HttpRequest) -> Nothing:
    """Report a name or a result to the operator.

    A visitor may report, and is not made a guest.
    """
    wanted = read_body(request, NewReport)
    if has_control(wanted.reason):
        raise Refused("malformed", detail="`reason` holds a control character")
    player, game = reports.player_named(wanted.player), None if wanted.game is None else reports.result_of(wanted.game)
    if not player or (game and game.player != player):
        raise Refused("not_found")
    reports.make(current_player(request), reports.about_player(player, game), wanted.reason)
    return Nothing()
