"""Fits the house bots' ratings, and tries ratings on players of known strength: ``python -m benchmarks.ratings``."""

import argparse
import math
import random
from collections import Counter
from itertools import permutations
from statistics import correlation, median

from benchmarks.report import print_table, random_decks
from game import Game, coach
from game.cards import SUIT_COUNTS
from spiderhub.matches import skill
from spiderhub.matches.skill import Skill

ANCHOR = 1
"""This level keeps the rating in use. It is set to be about as good as a beginner, whatever the coach."""
PLAYERS, MATCHES, RUNS = 200, 30, 5
LUCK = 165
"""A simulated player who is this much stronger wins e times as often as they lose."""


def bot_results(suits: int, decks: int) -> Counter[tuple[int, int, float]]:
    """How often each level had each score against each other. One draw is added, so that no rating is infinite."""
    results = Counter((one, other, 0.5) for one, other in permutations(coach.LEVELS, 2))
    for deck in random_decks(suits, decks):
        games = {level: Game.start(deck).replay(coach.autoplay(deck, level)) for level in coach.LEVELS}
        merit = {level: (*game.best, -game.moves) for level, game in games.items()}
        for one, other in permutations(coach.LEVELS, 2):
            results[one, other, 0.5 if merit[one] == merit[other] else float(merit[one] > merit[other])] += 1
    return results


def fitted(results: Counter[tuple[int, int, float]], anchor: float) -> list[int]:
    """The ratings that these results, taken all together, would not move, with level `ANCHOR` held at `anchor`."""
    mu = dict.fromkeys(coach.LEVELS, anchor)
    for _ in range(500):
        moves = dict.fromkeys(mu, 0.0)
        for (one, other, score), count in results.items():
            after = Skill(mu[one], skill.BOT_SIGMA).after(Skill(mu[other], skill.BOT_SIGMA), score)
            moves[one] += 100 * (after.mu - mu[one]) * count / results.total()
        mu = {level: mu[level] + moves[level] - moves[ANCHOR] for level in mu}
    return [10 * round(rating / 10) for rating in mu.values()]


def refitted(suits: int, decks: int) -> list[int]:
    return fitted(bot_results(suits, decks), skill.of_bot(suits, ANCHOR).mu)


def simulated(dice: random.Random, spread: int, with_people: float) -> tuple[list[float], list[Skill]]:
    """Each player's strength, and their rating after `MATCHES`. They are paired by the queue's rules."""
    strengths = [dice.gauss(skill.START + 100, spread) for _ in range(PLAYERS)]
    skills = [Skill()] * PLAYERS

    def score(strength: float, rivals: float) -> float:
        return float(dice.random() < 1 / (1 + math.exp((rivals - strength) / LUCK)))

    for _ in range(MATCHES):
        queue = dice.sample(range(PLAYERS), PLAYERS)
        while queue:
            one, waiting = queue.pop(), queue[-3:] if dice.random() < with_people else []
            own = skills[one]
            if near := [other for other in waiting if own.is_near(skills[other])]:
                queue.remove(other := min(near, key=lambda other: abs(skills[other].mu - own.mu)))
                won = score(strengths[one], strengths[other])
                skills[one], skills[other] = own.after(skills[other], won), skills[other].after(own, 1 - won)
            else:
                bot = skill.of_bot(2, skill.nearest_bot(2, own))
                skills[one] = own.after(bot, score(strengths[one], bot.mu))
    return strengths, skills


def figures(spread: int, with_people: float) -> list[str]:
    runs = [simulated(random.Random(seed), spread, with_people) for seed in range(RUNS)]
    correlations = [correlation(_ranks(real), _ranks([each.mu for each in rated])) for real, rated in runs]
    settled = [not each.provisional for _, rated in runs for each in rated]
    return [
        f"{median(correlations):.3f} ({min(correlations):.3f})",
        f"{sum(settled) / len(settled):.0%}",
    ]


def _ranks(values: list[float]) -> list[int]:
    order = sorted(values)
    return [order.index(value) for value in values]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decks", type=int, default=300, help="for each suit count; 0 fits no bot")
    if decks := parser.parse_args().decks:
        print(f"Level {ANCHOR} is held at the rating in use, which keeps players' ratings on one scale.")
        print_table(
            ["Suits", *(f"Level {level}" for level in coach.LEVELS), "In use"],
            ([suits, *refitted(suits, decks), skill.BOT_RATINGS[suits]] for suits in SUIT_COUNTS),
        )
    rivals = {"People, or else a bot": 1.0, "Bots alone": 0.0}
    print_table(
        ["Rivals", "Spread of strength", "Rank correlation: median (least)", "Settled"],
        ([name, spread, *figures(spread, share)] for name, share in rivals.items() for spread in (250, 150)),
    )
