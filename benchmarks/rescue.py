"""Rescues of lost casual games, and gentle deals: ``python -m benchmarks.rescue [GAMES [GENTLE_DEALS]]``.

Half of the games are lost by the beginner and half by a house bot, and each is a dead end that the page would announce.
The tapper, who has no part in choosing gentle deals, is among the files beside the clone.
"""

import sys
import time
from collections.abc import Iterator
from itertools import count, islice
from statistics import mean, median

from benchmarks.report import percentile, print_table, share
from game import Action, Game, Undo, View, coach
from game.cards import SUIT_COUNTS
from game.coach.bots import bot_for
from game.gentle import beginners_game
from game.hints import is_dead_end
from game.rescue import rescue
from game.table import RUNS_TO_WIN, lay_out
from spiderhub.deals.proving import Proof, find_gentle, find_quick_win
from tests.outside import tapper

SECRET = "benchmark"
TAPPERS_GAMES = 100
"""On each deal."""


def lost_games(suits: int) -> Iterator[tuple[Proof, list[Action]]]:
    found = 0
    for number in count():
        deal = find_quick_win(SECRET, f"lost {suits} {number}", suits)
        table = lay_out(deal.deck)
        actions, end = bot_for(suits, 3).play(table) if found % 2 else beginners_game(table, number)
        if not end.won and is_dead_end(View.of(Game.start(deal.deck).replay(actions).table)):
            found += 1
            yield deal, list(actions)


def rescue_row(suits: int, games: int) -> list[object]:
    seconds, rescues, won = [], [], []
    for deal, actions in islice(lost_games(suits), games):
        began = time.process_time()
        found = rescue(deal.deck, actions, deal.line)
        seconds.append(time.process_time() - began)
        rescues += [found] if found else []
        after = [*[Undo()] * found.undos, *found.line] if found else []
        won.append(Game.start(deal.deck).replay([*actions, *after]).table.won)
    times = [f"{percentile(seconds, part):.2f} s" for part in (0.5, 0.95, 1)]
    by_hints = sum(each.by_hints for each in rescues)
    return [suits, f"{sum(won)} of {games}", by_hints, median(each.undos for each in rescues), *times]


def gentle_rows(deals: int) -> Iterator[list[object]]:
    began = time.process_time()
    gentle = [find_gentle(SECRET, f"gentle {number}", 1).deck for number in range(deals)]
    seconds = (time.process_time() - began) / deals
    ordinary = [find_quick_win(SECRET, f"ordinary {number}", 1).deck for number in range(deals)]
    play = tapper()
    for kind, decks, cost in (("Gentle", gentle, f"{seconds:.2f} s"), ("Any one-suit", ordinary, "")):
        wins = [[play(deck, seed)[0] == RUNS_TO_WIN for seed in range(TAPPERS_GAMES)] for deck in decks]
        yield [kind, share([won for games in wins for won in games]), f"{min(map(mean, wins)):.0%}", cost]


def main(games: int = 100, gentle_deals: int = 50) -> None:
    coach.warm_up()
    heads = ["Suits", "Led to a win", "By the hints", "Undos, median", "CPU, median", "95th percentile", "Slowest"]
    print_table(heads, (rescue_row(suits, games) for suits in SUIT_COUNTS))
    print_table(["Deals", "The tapper won", "On its worst deal", "CPU to find one"], gentle_rows(gentle_deals))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
