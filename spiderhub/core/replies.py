"""What the API's replies are made of.

Each reply is a Struct in its app's `replies.py`. A view returns it, `openapi.py` describes it, and the scripts' types
are generated from that. Its name is public, since generated clients use it. An `UNSET` field is left out.
"""

from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType

from game.cards import SUIT_COUNTS

T = TypeVar("T")


def about(description: str) -> Meta:
    return Meta(description=description)


Path = Annotated[str, about("A path on this site.")]
NextPage = Annotated[str, about("The path of the next page.")] | None
SuitCount = Annotated[int, Meta(extra_json_schema={"enum": list(SUIT_COUNTS)})]
Timestamp = str
"""From `isoformat`, for a field whose times end in +00:00. msgspec ends a `datetime` in Z."""


@dataclass(frozen=True)
class Encoded(Generic[T]):
    """A reply of type `T` that is already JSON."""

    json: bytes


class Nothing(Struct):
    pass


class Refusal(Struct):
    code: Annotated[str, about("Stable. More may be added.")]
    message: Annotated[str, about("For a player, in the language of `Accept-Language`.")]
    limit: Annotated[str, about("Which one, for `too_fast`.")] | UnsetType = UNSET


class Health(Struct):
    status: str
