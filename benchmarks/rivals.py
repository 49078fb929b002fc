"""What 500 friends and three years of dailies add to the pages that show tallies: ``python -m benchmarks.rivals``."""

import argparse
import json
import subprocess
import sys

from benchmarks.report import print_table
from benchmarks.sites import STORAGES, site

TARGET = 2
"""How many times as long a page may take with all the friends as with one."""


def measure(storage: str, friends: int, days: int) -> bool:
    """Print the figures, and say whether the target is met."""
    with site(storage) as server:
        server.run("migrate")
        code = f"from benchmarks.rivals_site import main; main({friends}, {days})"
        command = [*server.program, "shell", "-v", "0", "-c", code]
        # A server gathers what it publishes, where a shell would wait for Redis at each topic.
        env = server.env | {"REDIS_URL": ""}
        done = subprocess.run(command, env=env, cwd=server.data, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    one, many, work = json.loads(done.stdout)
    print_table(
        [storage, "One friend, ms", f"{friends} friends, ms", "Ratio", "Statements"],
        (
            [name, f"{ms:.1f}", f"{many[name][0]:.1f}", f"{many[name][0] / ms:.1f}×", f"{count}; {many[name][1]}"]
            for name, (ms, count) in one.items()
        ),
    )
    print_table(["Counting", "ms"], ([name, f"{ms:.0f}"] for name, ms in work.items()))
    return all(many[name][0] <= TARGET * ms and many[name][1] == count for name, (ms, count) in one.items())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--friends", type=int, default=500)
    parser.add_argument("--days", type=int, default=3 * 365)
    parser.add_argument("--storage", choices=STORAGES)
    options = parser.parse_args()
    met = [measure(each, options.friends, options.days) for each in STORAGES if options.storage in (None, each)]
    print(f"\nAt most {TARGET}× as long, in as many statements: {'met' if all(met) else 'MISSED'}.")
