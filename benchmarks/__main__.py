"""Runs the benchmarks that are named, or all of them, each in a process of its own.

Some take options, as in ``python -m benchmarks soak --rounds 2``.
"""

import subprocess
import sys
from itertools import takewhile

WITH_OPTIONS = ("fairness", "soak", "coach", "ratings")
NAMES = (
    *WITH_OPTIONS,
    "startup",
    "actions",
    "sockets",
    "rush",
    "pages",
    "boards",
    "points",
    "matches",
    "watchers",
    "clubs",
    "tournaments",
    "table",
    "hints",
    "solver",
    "par",
    "deals",
)


def main(arguments: list[str]) -> None:
    names = list(takewhile(lambda argument: not argument.startswith("-"), arguments))
    if (options := arguments[len(names) :]) and not (len(names) == 1 and names[0] in WITH_OPTIONS):
        sys.exit(f"Only {', '.join(WITH_OPTIONS)} take options. Name one alone, before them.")
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {min(unknown)}. Choose from {', '.join(NAMES)}.")
    for name in names or NAMES:
        print(f"\n## {name}", flush=True)
        if status := subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *options], check=False).returncode:
            sys.exit(status)


main(sys.argv[1:])
