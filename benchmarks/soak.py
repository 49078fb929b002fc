"""The tests' soak, for longer: ``python -m benchmarks.soak [--rounds N] [--seed N]``. It fails on any fault."""

import argparse
import tempfile
import time
from pathlib import Path

from benchmarks.report import print_side_by_side
from tests.system.observing import query
from tests.system.services import Postgres
from tests.system.soak import Soak

STORED = {
    "Matches decided": "(SELECT DISTINCT match_id FROM matches_side WHERE score IS NOT NULL) AS decided",
    "Tournament rounds": "tournaments_round",
    "Clubs": "clubs_club",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="a process is killed in each (default: 3)")
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres(Path(folder, "postgres")) as postgres,
        Soak.as_in_compose(Path(folder), postgres, options.seed) as soak,
    ):
        began = time.monotonic()
        soak.run(options.rounds, kills=options.rounds)
        soak.check()
        counts = {name: query(soak.servers[0], f"SELECT count(*) FROM {rows}")[0][0] for name, rows in STORED.items()}
    figures = {
        "Seconds": time.monotonic() - began,
        "Operations": soak.done.total(),
        "Processes killed": soak.kills,
        "Acknowledged actions": sum(map(len, soak.acknowledged.values())),
        "Finished challenges seen": len(soak.places),
        "Games erased with their players": len(soak.deleted),
        **counts,
    }
    print_side_by_side({"Pages, sockets and a worker": {name: f"{value:,.0f}" for name, value in figures.items()}})


if __name__ == "__main__":
    main()
