"""Runs the site's benchmarks, or those that are named, each in a process of its own.

A benchmark that takes options is run as a module: ``python -m benchmarks.soak --rounds 20``.
"""

import subprocess
import sys

OF_THE_SITE = (
    "pages",
    "rivals",
    "actions",
    "sockets",
    "rush",
    "watchers",
    "matches",
    "fairness",
    "soak",
    "startup",
    "table",
    "pictures",
)
OF_THE_ENGINE = ("solver", "par", "deals", "coach", "hints", "rescue", "ratings", "screening")
"""These play thousands of games, and their figures change only with `game/`. They run when they are named."""


def main(names: list[str]) -> None:
    known = OF_THE_SITE + OF_THE_ENGINE
    if unknown := set(names) - set(known):
        sys.exit(f"There is no benchmark {min(unknown)}. Choose from {', '.join(known)}.")
    failed = []
    for name in names or OF_THE_SITE:
        print(f"\n## {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"These failed: {', '.join(failed)}.")


main(sys.argv[1:])
