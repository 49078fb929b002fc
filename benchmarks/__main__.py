"""Runs the benchmarks that are named, or all of them, each in a process of its own."""

import subprocess
import sys

NAMES = ("startup", "sockets", "rush", "boards", "table", "hints", "solver", "par", "deals")


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {min(unknown)}. Choose from {', '.join(NAMES)}.")
    for name in names or NAMES:
        print(f"\n## {name}", flush=True)
        if status := subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            sys.exit(status)


main(sys.argv[1:])
