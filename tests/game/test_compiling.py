"""Compiling from a source folder that cannot be written to, and with a cache that goes wrong."""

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
from game.coach.engine.deciding import decide
from game.coach.planner import best_line

cost = best_line(View.of(Game.start(pack(2)).table), 100).cost
print(json.dumps([decide.stats.cache_misses.total(), decide.stats.cache_hits.total(), cost]))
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
    assert list((tmp_path / "home").rglob("deciding.decide_*.nbc"))


def test_with_nowhere_to_write_the_engine_is_not_cached(start, tmp_path):
    (home := tmp_path / "home").touch()
    process = start("from game.coach.engine.deciding import decide; print(decide.stats.cache_path)", home)
    assert process.communicate()[0].split() == [b"None"]


# The real search takes half a minute to compile, so a small function goes the same way in its place.
TOY = """
from game.coach.engine.compiling import entry_point

@entry_point
def answer():
    return %d
"""
ASK = """
import json, resource, sys
sys.dont_write_bytecode = True
from game.coach.engine.compiling import machine_code
from game.coach.engine.toy import answer
if %r:
    # Room for the index, and not for the machine code.
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
print(json.dumps([machine_code(answer, ())(), answer.stats.cache_hits.total()]))
"""


@pytest.fixture
def ask(start, tmp_path):
    """Gives what a version of the toy answers in a new process, and whether that came from the cache."""

    def asked(version, *, full_disk=False):
        (tmp_path / "game/coach/engine/toy.py").write_text(TOY % version)
        return json.loads(start(ASK % full_disk, tmp_path / "home").communicate()[0])

    return asked


def test_a_write_that_fails_after_an_upgrade_stops_nothing_and_leaves_no_old_code_to_run(ask):
    assert [ask(1), ask(2, full_disk=True), ask(2)] == [[1, 0], [2, 0], [2, 0]]


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_a_cache_with_an_empty_file_is_made_again(ask, tmp_path, ending):
    ask(1)
    [file] = (tmp_path / "home").rglob(f"*.{ending}")
    file.write_bytes(b"")
    assert [ask(1), ask(1)] == [[1, 0], [1, 1]]
