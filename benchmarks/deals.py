"""The CPU that it takes to make a deal that is not a daily: ``python -m benchmarks.deals``."""

import time
from statistics import mean, median

from benchmarks.report import print_table
from game.cards import SUIT_COUNTS
from spiderhub.deals.proving import find_winnable

DEALS = 30


def row(suits: int) -> list[object]:
    seconds, pars = [], []
    for number in range(DEALS):
        began = time.process_time()
        pars.append(find_winnable("benchmark", f"seed:{suits}:{number}", suits, thorough=False).par)
        seconds.append(time.process_time() - began)
    return [suits, f"{mean(seconds):.2f} s", f"{max(seconds):.2f} s", median(pars)]


if __name__ == "__main__":
    print_table(["Suits", "CPU for a deal, mean", "Slowest", "Median par"], map(row, SUIT_COUNTS))
