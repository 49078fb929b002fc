"""Whether a daily's points follow skill: ``python -m benchmarks.points``. Exits 1 if they do not."""

import os
import sys
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from itertools import starmap
from statistics import mean, stdev

import django

import game as rules
from benchmarks.report import print_table
from game.cards import Deck
from game.coach import autoplay
from spiderhub.deals.proving import find_winnable

DAILIES, SUITS, FIRST_DAY = 100, 2, date(2030, 1, 1)

PLAYERS: dict[str, Callable[[Deck], Sequence[rules.Action]]] = {
    "The coach's third level": partial(autoplay, level=3),
    "The coach's first level": partial(autoplay, level=1),
    "Deals once and resigns": lambda deck: [rules.Deal(), rules.Resign()],
}
"""Best first."""


def earnings() -> dict[str, list[int]]:
    """Each player's points on each daily. The deals are made as a server makes them on demand."""
    from spiderhub.deals.models import Deal
    from spiderhub.leaderboards.scoring import points
    from spiderhub.play.models import Game, counts_of

    earned: dict[str, list[int]] = {name: [] for name in PLAYERS}
    for number in range(DAILIES):
        proof = find_winnable("benchmark", Deal.name_for(SUITS, day=FIRST_DAY + timedelta(number)), SUITS, False)
        for name, play in PLAYERS.items():
            played = rules.Game.start(proof.deck).replay(play(proof.deck))
            earned[name].append(points(Game(deal=Deal(par=proof.par), **counts_of(played))))
    return earned


def row(player: str, earned: list[int]) -> list[str]:
    return [player, f"{sum(earned):,}", f"{mean(earned):.1f} ± {stdev(earned) / len(earned) ** 0.5:.1f}"]


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "spiderhub.settings"
    django.setup()
    earned = earnings()
    heads = ["Player", f"Points on {DAILIES} two-suit dailies", "For each, with its standard error"]
    print_table(heads, starmap(row, earned.items()))
    strong, weak, idle = map(sum, earned.values())
    if not strong > weak > idle == 0:
        sys.exit("The points do not follow skill.")


if __name__ == "__main__":
    main()
