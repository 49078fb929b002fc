"""What differs between kinds of challenge. Each kind's app has a `policy.py`, which registers its policy here.

`site/challenge_link.py` chooses each kind's page.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from spiderhub.challenges.models import Challenge
    from spiderhub.challenges.results import Row


class Details(NamedTuple):
    """The fields that a kind adds to a challenge's JSON, and to each player's entry."""

    terms: Mapping[str, Any] = MappingProxyType({})
    entries: Mapping[int | None, dict[str, Any]] = MappingProxyType({})
    names: Mapping[int | None, str | None] = MappingProxyType({})
    """What players go by in it, in place of their own names."""


class Policy:
    kind: ClassVar[str]
    race: ClassVar[bool]
    """With `kind`, it picks the policy for a stored challenge. A race has a lobby and one start signal."""

    run_by_players: ClassVar[bool]
    """Whoever has the code may take a seat, and the players may start, close, invite and rematch.

    Otherwise its app seats the players and gives the signal.
    """
    time_counts: ClassVar[bool]
    """Winners are ordered by their time."""
    has_ghosts: ClassVar[bool]
    """Rivals who have finished are replayed beside the table, as counts."""
    lists_no_shows: ClassVar[bool]
    """A deleted player who never came for their cards still has a row in the results."""

    table_template: ClassVar[str]

    def deal_name(self, challenge: "Challenge") -> str:
        """What pages call the private deal that was made for it."""
        return _("Challenge deal")

    def details(self, challenge: "Challenge") -> Details:
        """Called outside any lock."""
        return Details()

    def finish(self, challenge: "Challenge", rows: "list[Row]") -> None:
        """Store what follows from the final rows. Called once, in the transaction that has the challenge locked."""


_policies: dict[tuple[str, bool], Policy] = {}


def register(policy: type[Policy]) -> type[Policy]:
    _policies[policy.kind, policy.race] = policy()
    return policy


def policy_for(kind: str, *, race: bool) -> Policy:
    return _policies[kind, race]
