"""The browser's search for a plain win, held to the engine."""

import json
import random
import subprocess

import game as rules
from tests.game.tables import draw, run
from tests.outside import ROOT, program

SCRIPT = """
    import { readFileSync } from "node:fs";
    import { searchFinish } from "./frontend/static/js/play/assists/finish-search.js";
    const result = (search) => { for (let step; ; ) if ((step = search.next()).done) return step.value; };
    console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(searchFinish).map(result)));"""


def lines_for(tables):
    views = json.dumps([rules.View.of(table).to_json() for table in tables])
    command = [program("node", install="Node.js"), "--input-type=module", "--eval", SCRIPT]
    return json.loads(subprocess.check_output(command, input=views, cwd=ROOT, text=True))


def ending(number, suits):
    """The last runs, each cut in four, with the pieces thrown on eight of the columns."""
    chance, pieces = random.Random(number), []
    for suit in suits:
        cards, cuts = run("K", "A", suit).split(), sorted(chance.sample(range(1, 13), 3))
        pieces += [" ".join(cards[start:end]) for start, end in zip([0, *cuts], [*cuts, 13], strict=True)]
    chance.shuffle(pieces)
    return draw(*(" ".join(pieces[column::8]) for column in range(8)), runs="S" * (8 - len(suits)), rest="")


def test_every_line_that_is_found_wins_and_most_endings_have_one():
    tables = [ending(number, suits) for number in range(10) for suits in ("SS", "SSHH", "SHDC")]
    found = [(table, line) for table, line in zip(tables, lines_for(tables), strict=True) if line]
    assert len(found) >= 0.9 * len(tables)
    for table, line in found:
        game = rules.Game(table)
        for action in line:
            game = game.apply(rules.action_from_json(action))
        assert game.status == "won"


def test_a_table_that_is_face_up_but_lost_has_no_line():
    tops = ["AS", "AH", "3S", "3H", "5S", "5H", "7S", "7H", "9S", "9H"]
    rest = [card for suit in "SH" for card in run("K", "A", suit).split() if card not in tops]
    columns = [" ".join([*rest[index::10], top]) for index, top in enumerate(tops)]
    assert lines_for([draw(*columns, runs="SSSHHH")]) == [None]
