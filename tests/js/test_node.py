"""The scripts that need no page, under Node's own test runner."""

import json
import random
import subprocess
from pathlib import Path

import pytest

import game as rules
from tests.game.tables import deck_for, draw
from tests.outside import ROOT, program


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_in_node(path):
    done = subprocess.run([program("node", install="Node.js"), "--test", path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def _is_dead_end(table):
    """By the engine's own rules, for a table with no stock."""
    queue, seen = [table], {tuple(sorted(table.columns))}
    for position in queue:
        for action in rules.legal_actions(position):
            after = rules.Game(position).apply(action).table
            if after.runs or sum(len(column.down) for column in after.columns) < len(table.columns):
                return False
            if (key := tuple(sorted(after.columns))) not in seen:
                seen.add(key)
                queue.append(after)
    return True


def test_the_dead_end_search_agrees_with_the_engine():
    tables = []
    for number in range(200):
        chance, deck = random.Random(number), iter(deck_for(number, 2))
        tables.append(draw(*(f"2D | {' '.join(next(deck) for _ in range(chance.randint(2, 4)))}" for _ in range(10))))
    script = """
        import { readFileSync } from "node:fs";
        import { searchDeadEnd } from "./frontend/static/js/play/dead-end.js";
        const verdict = (search) => { for (let step; ; ) if ((step = search.next()).done) return step.value; };
        console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(searchDeadEnd).map(verdict)));"""
    views = json.dumps([rules.View.of(table).to_json() for table in tables])
    command = [program("node", install="Node.js"), "--input-type=module", "--eval", script]
    verdicts = json.loads(subprocess.check_output(command, input=views, cwd=ROOT, text=True))
    assert verdicts == [_is_dead_end(table) for table in tables]
    assert set(verdicts) == {True, False}
