"""Two ended games on one deal. Their counts are public at once, and their actions only when the deal is unsealed."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated, Self

from msgspec import Struct

from spiderhub.accounts.models import Player
from spiderhub.challenges import progress, seats
from spiderhub.challenges.standings import Standings
from spiderhub.core import limits
from spiderhub.core.errors import Refused
from spiderhub.core.replies import about
from spiderhub.play import logs, replays, sealing
from spiderhub.play.entries import Counts
from spiderhub.play.models import Game
from spiderhub.shares.models import is_shared
from spiderhub.tournaments.tables import name_shown_for

Points = Annotated[list[tuple[int, int, int]], about("The moves, runs and cards turned, from the start to the result.")]


class Comparison(Struct):
    progress: Annotated[tuple[Points, Points], about("In the path's order.")]
    parted_at: Annotated[int | None, about("How many actions they share. None while the deal is sealed.")]


@dataclass(frozen=True)
class Verdict:
    winner: Game | None
    """None in a draw."""
    timed: bool = False
    """Whether wins are ordered by their time."""


@dataclass(frozen=True)
class Pair:
    own: Game
    other: Game
    sealed: bool

    @classmethod
    def of(cls, game_id: str, other_id: str, asker: Player | None) -> Self:
        """A game that the asker may not see is refused as if it did not exist."""
        own = Game.objects.by_id(game_id)
        if asker is None or own.player_id != asker.pk:
            raise Refused("forbidden")
        other = Game.objects.filter(deal=own.deal_id).by_id(other_id)
        if not (other.ranked or is_shared(other)):
            raise Refused("not_found")
        if not (own.has_ended and other.has_ended):
            raise Refused("not_ended")
        return cls(own, other, sealing.is_sealed(own.deal, asker))

    @property
    def other_name(self) -> str | None:
        return name_shown_for(self.other)

    def verdict(self) -> Verdict | None:
        """By their places if they met in a challenge, and otherwise as on a board. None if either is off the boards."""
        own, other = self.own, self.other
        if own.struck or other.struck or not other.player.is_active:
            return None
        if challenge := seats.challenge_of(own):
            places = {row.game_id: row.place for row in Standings.of(challenge).rows}
            if (own_place := places.get(own.pk)) and (other_place := places.get(other.pk)):
                return Verdict(self._lesser((own_place,), (other_place,)), challenge.policy.time_counts)
        return Verdict(self._lesser(Counts.of(own).standing, Counts.of(other).standing))

    def reply(self) -> Comparison:
        limits.REPLAYS.spend()
        with replays.turn_for(max(self.own.seq, self.other.seq)):
            by_move = (progress.by_move(self.own), progress.by_move(self.other))
            return Comparison(by_move, None if self.sealed else self._shared_actions())

    def _shared_actions(self) -> int:
        pairs = zip(logs.read(self.own).actions, logs.read(self.other).actions, strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    def _lesser(self, own: tuple[int, ...], other: tuple[int, ...]) -> Game | None:
        if own == other:
            return None
        return self.own if own < other else self.other
