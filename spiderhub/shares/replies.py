from typing import Annotated

from msgspec import Struct

from spiderhub.casual.replies import CasualDeal
from spiderhub.core.replies import Path, about


class Shared(Struct):
    url: Annotated[Path, about("The result's own page.")]
    text: Annotated[str, about("The result as text, which ends with that page's address.")]
    picture: Annotated[Path, about("The result as a PNG of 1200 by 630 pixels, in the same language.")]


class SharedResult(Struct):
    code: str
    name: Annotated[str, about("The sender's.")]
    runs: int
    turned: int
    moves: int
    casual: Annotated[CasualDeal | None, about("The cards of a casual game. Null for any other.")]
