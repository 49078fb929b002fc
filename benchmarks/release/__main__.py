"""Today's code beside the release's, in one run: ``python -m benchmarks.release``."""

import argparse
import asyncio

from benchmarks.release import actions, ending, guests, refresh
from benchmarks.report import print_side_by_side
from benchmarks.sites import STORAGES, released_code
from tests.outside import ROOT

FIGURES = {"ending": ending.compare, "refresh": refresh.compare, "actions": actions.compare, "guests": guests.compare}
DATABASES = dict(zip(("sqlite", "postgresql"), STORAGES, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser("make bench ARGS='release ...'", description=__doc__)
    parser.add_argument("--figures", nargs="+", choices=FIGURES, default=list(FIGURES))
    parser.add_argument("--storage", nargs="+", choices=DATABASES, default=list(DATABASES))
    parser.add_argument("--scale", type=float, default=1, help="of every crowd: 0.05 only shows that it runs")
    options = parser.parse_args()
    if not options.scale >= 0.01:
        parser.error("--scale must be at least 0.01")
    with released_code() as release:
        for storage in map(DATABASES.__getitem__, options.storage):
            print(f"\n### {storage}", flush=True)
            for name in options.figures:
                columns = asyncio.run(FIGURES[name](storage, [release, ROOT], options.scale))
                print_side_by_side(dict(zip(("Release", "Today"), columns, strict=True)))


main()
