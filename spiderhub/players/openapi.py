from typing import Annotated, TypedDict

from spiderhub.accounts.openapi import Named
from spiderhub.core.openapi import Operation, about
from spiderhub.players import api


class SignInLink(TypedDict):
    url: Annotated[str, about("A GET of it only asks. A POST to it signs that client in.")]


class Token(TypedDict):
    token: Annotated[str, about("It is not stored, and cannot be read again.")]


class Nothing(TypedDict):
    pass


OPERATIONS = {
    api.make_link: Operation(
        "Make a sign-in link that works once, for ten minutes",
        SignInLink,
        needs_player=True,
        takes_token=False,
        name="accounts_link",
    ),
    api.make_token: Operation(
        "Make a token in place of any other. The account is then a bot for good",
        Token,
        needs_player=True,
        name="accounts_token",
    ),
    api.revoke_token: Operation("Revoke the account's token", Nothing, needs_player=True, name="accounts_revoke_token"),
    api.rename_in_place: Operation(
        "Change one's name",
        Named,
        api.NewName,
        needs_player=True,
        takes_token=False,
        name="accounts_rename",
    ),
}
