"""Compiling from a source folder that cannot be written to."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import game
from game import Game, View
from game.cards import pack
from game.coach.planner import best_line

SEARCH = """
import json
from game import Game, View
from game.cards import pack
from game.coach.engine.search import plan
from game.coach.planner import best_line

cost = best_line(View.of(Game.start(pack(2)).table), 100).cost
print(json.dumps([plan.stats.cache_misses.total(), plan.stats.cache_hits.total(), cost]))
"""


@pytest.fixture
def start(tmp_path):
    """Runs a program beside a copy of `game`. A file in the place of `__pycache__` keeps even root from writing."""
    shutil.copytree(Path(game.__file__).parent, tmp_path / "game", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "game/coach/engine/__pycache__").touch()
    settings = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}

    def started(program, home):
        environment = settings | {"HOME": str(home), "XDG_CACHE_HOME": str(home)}
        return subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, env=environment, stdout=subprocess.PIPE)

    return started


def test_of_two_processes_that_start_together_one_compiles_into_the_users_cache(start, tmp_path):
    processes = [start(SEARCH, tmp_path / "home") for _ in range(2)]
    cost = best_line(View.of(Game.start(pack(2)).table), 100).cost
    assert sorted(json.loads(process.communicate()[0]) for process in processes) == [[0, 1, cost], [1, 0, cost]]
    assert list((tmp_path / "home").rglob("search.plan-*.nbc"))


def test_with_nowhere_to_write_the_engine_is_not_cached(start, tmp_path):
    (home := tmp_path / "home").touch()
    process = start("from game.coach.engine.search import plan; print(plan.stats.cache_path)", home)
    assert process.communicate()[0].split() == [b"None"]
