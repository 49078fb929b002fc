from typing import Annotated

from msgspec import Struct

from spiderhub.core.replies import about


class PushKey(Struct):
    key: Annotated[str, about("The `applicationServerKey`, in base64url.")]
