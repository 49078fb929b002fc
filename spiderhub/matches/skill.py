"""The arithmetic of ratings: OpenSkill's Bradley-Terry model, on a scale where 200 points mean about 3 wins in 4."""

from typing import NamedTuple

from openskill.models import BradleyTerryFull

START = 1500.0
START_SIGMA = 300.0
SETTLED_SIGMA = 120.0
BOT_SIGMA = 40.0
BETA = 110.0
DRIFT = 12.0
"""The uncertainty that each match adds, so that a settled rating still follows a player who improves."""
NEAR = 200.0

BOT_RATINGS = {
    1: (1760, 1930, 2120, 2290, 2590),
    2: (1280, 1430, 1610, 1840, 2130),
    4: (1140, 1400, 1590, 1830, 2070),
}
"""By suit count, from level 1 to 5. `benchmarks.ratings` fits them, with level 1 held where it is."""

# The library's default slows the fall of uncertainty, which suits teams. With a factor of 1 it falls as in Glicko.
_MODEL = BradleyTerryFull(START, START_SIGMA, BETA, gamma=lambda *_: 1.0, tau=DRIFT, limit_sigma=True)


class Skill(NamedTuple):
    """An estimate and its uncertainty, which never rises."""

    mu: float = START
    sigma: float = START_SIGMA

    @property
    def points(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.sigma > SETTLED_SIGMA

    def is_near(self, other: "Skill") -> bool:
        """Whether the two could have a fair match, given how little may be known of them."""
        return abs(self.mu - other.mu) <= NEAR + max(self.sigma, other.sigma)

    def after(self, rival: "Skill", score: float) -> "Skill":
        """`score` is 1 for a win, 0.5 for a draw and 0 for a loss. A provisional rival does not move a settled one."""
        if rival.provisional and not self.provisional:
            return self
        teams = [[_MODEL.rating(*each)] for each in (self, rival)]
        [own], _ = _MODEL.rate(teams, ranks=[1 - score, score])
        return Skill(own.mu, own.sigma)


def of_bot(suits: int, level: int) -> Skill:
    return Skill(BOT_RATINGS[suits][level - 1], BOT_SIGMA)


def nearest_bot(suits: int, skill: Skill) -> int:
    """Its level."""
    return min(enumerate(BOT_RATINGS[suits], 1), key=lambda bot: abs(bot[1] - skill.mu))[0]
