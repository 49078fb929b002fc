"""How the house bots did on each daily. They stand beside its board, outside the ranks.

Only counts are kept, as a board shows for anyone, so a sealed deal gives away no card.
"""

from typing import Literal, NamedTuple

from django.db.models import OuterRef, Subquery

from game import Status
from game.table import RUNS_TO_WIN
from spiderhub.accounts.house_bots import NAMES
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import replies
from spiderhub.leaderboards.models import Yardsticks
from spiderhub.play.entries import Counts, standing
from spiderhub.play.models import Game


class Yardstick(NamedTuple):
    level: int
    runs: int
    turned: int
    moves: int

    @property
    def standing(self) -> tuple[int, int, int]:
        return standing(self.runs, self.turned, self.moves)

    def compared_with(self, game: Game) -> Literal["ahead", "level", "behind"]:
        """Where the game stands beside this bot's. A bot has no clock, so equal counts are level."""
        theirs = Counts.of(game).standing
        return "ahead" if theirs < self.standing else "level" if theirs == self.standing else "behind"

    def reply(self, game: Game | None) -> replies.Yardstick:
        comparable = game and game.has_ended and game.had_a_move and not game.played_on
        return replies.Yardstick(
            **self._asdict(),
            name=NAMES[self.level],
            status=Status.WON if self.runs == RUNS_TO_WIN else Status.RESIGNED,
            you=self.compared_with(game) if game and comparable else None,
        )


def yardsticks_topic(deal_id: str) -> str:
    return f"yardsticks:{deal_id}"


STORED = Subquery(Yardsticks.objects.filter(deal=OuterRef("pk")).values("results"))
"""For a query of deals: what `compared` takes."""


def beside(deal: Deal, game: Game | None) -> list[replies.Yardstick]:
    """The deal's yardsticks by level, each compared with `game`. There are none until the job has played it."""
    stored = Yardsticks.objects.filter(deal=deal).values_list("results", flat=True).first() if deal.day else None
    return compared(stored, game)


def compared(stored: list[dict[str, int]] | None, game: Game | None) -> list[replies.Yardstick]:
    return [Yardstick(**result).reply(game) for result in stored or []]
