"""Two ended games on one deal. Their counts are public at once, and their actions only when the deal is unsealed."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Annotated, NamedTuple, Self

from msgspec import Struct

from game import Status
from spiderhub.accounts.models import Player
from spiderhub.challenges import progress, seats
from spiderhub.challenges.results import Row
from spiderhub.challenges.standings import Standings, placing_of
from spiderhub.core import limits
from spiderhub.core.errors import Refused
from spiderhub.core.head_to_head import Result, ResultWord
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
    result: ResultWord
    """The asker's."""
    in_challenge: bool = False
    timed: bool = False
    """Whether wins are ordered by their time."""


class Entries(NamedTuple):
    """Two games' rows in a challenge that both are entered in."""

    own: Row
    other: Row
    timed: bool


@dataclass(frozen=True)
class Pair:
    own: Game
    other: Game
    sealed: bool

    @classmethod
    def of(cls, game_id: str, other_id: str, asker: Player | None) -> Self:
        """A game that the asker may not see is refused as if it did not exist."""
        own = Game.objects.own(game_id, asker)
        other = Game.objects.filter(deal=own.deal_id).by_id(other_id)
        pair = cls(own, other, sealing.is_sealed(own.deal, asker))
        # A login can make an entry practice, and the challenge goes on showing it.
        if not (other.ranked or is_shared(other) or pair.entries):
            raise Refused("not_found")
        if not (own.has_ended and other.has_ended) or pair._bot_is_still_shown_playing():
            raise Refused("not_ended")
        return pair

    @cached_property
    def entries(self) -> Entries | None:
        if not (challenge := seats.challenge_of(self.own)):
            return None
        rows = {row.game_id: row for row in Standings.of(challenge).rows}
        own, other = rows.get(self.own.pk), rows.get(self.other.pk)
        return Entries(own, other, challenge.policy.time_counts) if own and other else None

    @property
    def other_name(self) -> str | None:
        return name_shown_for(self.other)

    def verdict(self) -> Verdict | None:
        """As a tally has it: a daily by its board, and a challenge by its places. None if either is off the boards."""
        own, other = self.own, self.other
        if own.struck or other.struck or not other.player.is_active:
            return None
        is_the_daily = own.deal.day and own.ranked and other.ranked
        if not is_the_daily and (met := self.entries) and met.own.place and met.other.place:
            return Verdict(Result.by_place(met.own.place, met.other.place).word, in_challenge=True, timed=met.timed)
        return Verdict(Result.by_standing(Counts.of(own).standing, Counts.of(other).standing).word)

    def reply(self) -> Comparison:
        limits.REPLAYS.spend()
        with replays.turn_for(max(self.own.seq, self.other.seq)):
            by_move = (progress.by_move(self.own), progress.by_move(self.other))
            return Comparison(by_move, None if self.sealed else self._shared_actions())

    def _bot_is_still_shown_playing(self) -> bool:
        """A house bot's game is stored whole at the start, and a race shows it only as far as the clock has come."""
        placing = placing_of(self.other) if self.other.player.house_level else None
        rows = placing.rows if placing else []
        return any(row.game_id == self.other.pk and row.counts.status == Status.PLAYING for row in rows)

    def _shared_actions(self) -> int:
        pairs = zip(logs.read(self.own).actions, logs.read(self.other).actions, strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
