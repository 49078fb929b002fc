from datetime import date, datetime
from typing import Annotated, TypedDict

from spiderhub.accounts import api
from spiderhub.core.openapi import Operation, about


class Named(TypedDict):
    name: str


class Player(Named):
    guest: bool


class Me(TypedDict):
    player: Annotated[Player | None, about("Null for a visitor.")]
    today: date
    next_daily_at: datetime


class SignInLink(TypedDict):
    url: Annotated[str, about("A GET of it only asks. A POST to it signs that client in.")]


class Token(TypedDict):
    token: Annotated[str, about("It is not stored, and cannot be read again.")]


class Nothing(TypedDict):
    pass


OPERATIONS = {
    api.me: Operation("Who is asking, and the site's day. It sets the CSRF cookie", Me),
    api.make_link: Operation(
        "Make a sign-in link that works once, for ten minutes", SignInLink, needs_player=True, takes_token=False
    ),
    api.make_token: Operation(
        "Make a token in place of any other. The account is then a bot for good", Token, needs_player=True
    ),
    api.revoke_token: Operation("Revoke the account's token", Nothing, needs_player=True),
    api.rename_in_place: Operation("Change one's name", Named, api.NewName, needs_player=True, takes_token=False),
}
