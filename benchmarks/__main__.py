"""Runs the benchmarks that are named, or all of them, each in a process of its own.

`release` and `fairness` take options, as in ``python -m benchmarks release --storage sqlite``.
"""

import subprocess
import sys
from itertools import takewhile

NAMES = ("release", "startup", "sockets", "rush", "fairness", "boards", "table", "hints", "solver", "par", "deals")


def main(arguments: list[str]) -> None:
    names = list(takewhile(lambda argument: not argument.startswith("-"), arguments))
    if (options := arguments[len(names) :]) and names not in (["release"], ["fairness"]):
        sys.exit("Only `release` and `fairness` take options. Name one alone, before them.")
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {min(unknown)}. Choose from {', '.join(NAMES)}.")
    for name in names or NAMES:
        print(f"\n## {name}", flush=True)
        if status := subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *options], check=False).returncode:
            sys.exit(status)


main(sys.argv[1:])
