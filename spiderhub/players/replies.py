from typing import Annotated

from msgspec import Struct

from spiderhub.core.replies import about


class SignInLink(Struct):
    url: Annotated[str, about("A GET of it only asks. A POST to it signs that client in.")]


class Token(Struct):
    token: Annotated[str, about("It is not stored, and cannot be read again.")]
