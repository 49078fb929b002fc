import msgspec
from django.http import HttpRequest

from spiderhub.accounts import forms, sign_in_links, tokens
from spiderhub.accounts.identity import require_browser, require_player, token_of
from spiderhub.accounts.replies import Named
from spiderhub.api.json_views import read_body, route
from spiderhub.core import limits
from spiderhub.core.errors import Refused
from spiderhub.core.links import absolute
from spiderhub.core.replies import Nothing
from spiderhub.players import replies
from spiderhub.players.editing import save_with_name


class NewName(msgspec.Struct):
    username: str


@route("POST", needs_player=True, takes_token=False, name="accounts_link")
def make_link(request: HttpRequest) -> replies.SignInLink:
    """Make a sign-in link that works once, for ten minutes.

    A GET of the link only asks for confirmation. A POST to it signs that client in as the player and merges its guest,
    unless it sends the form field `merge=no`. A dead link is 404. A visitor, an operator or a token is `forbidden`.
    """
    return replies.SignInLink(absolute(request, sign_in_links.path_of(sign_in_links.make(require_browser(request)))))


@route("POST", needs_player=True, name="accounts_token")
def make_token(request: HttpRequest) -> replies.Token:
    """Make a token in place of any other. The account is then a bot for good.

    A guest is refused with `not_registered`, a person who has a ranked game with `has_ranked_games`, and an operator
    with `forbidden`. If the reply is lost, the old token may already be `bad_token`, so make a new one at
    /accounts/bot/.
    """
    player = require_player(request)
    limits.ACCOUNT_CHANGES.spend(player.pk)
    return replies.Token(tokens.make(player, asked_with=token_of(request)))


@route("POST", needs_player=True, name="accounts_revoke_token")
def revoke_token(request: HttpRequest) -> Nothing:
    """Revoke the account's token.

    The token stops working, and its sockets close.
    """
    tokens.revoke(require_player(request), asked_with=token_of(request))
    return Nothing()


@route("POST", body=NewName, needs_player=True, takes_token=False, name="accounts_rename")
def rename_in_place(request: HttpRequest) -> Named:
    """Change one's name.

    A name that is not allowed is `bad_name`, and a token is `forbidden`. A challenge's page uses this, since nobody can
    leave a race's lobby without risking the start.
    """
    player = require_browser(request)
    limits.ACCOUNT_CHANGES.spend(player.pk)
    form = forms.NameForm(player, data={"username": read_body(request, NewName).username})
    if form.is_valid() and (renamed := save_with_name(form)):
        return Named(renamed.username)
    raise Refused("bad_name", detail=form.errors["username"][0])
