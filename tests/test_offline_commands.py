"""`solve`, `autoplay` and `verify`, run as a user runs them."""

import json
import os
import subprocess
import sys

import pytest

from game import Game, action_from_json, shuffle
from game.coach import autoplay
from game.records import write_record
from tests.outside import ROOT
from tests.server import PATIENCE

DECK = shuffle(bytes(32), 1)


@pytest.fixture
def run(tmp_path):
    def command(*arguments, given=b""):
        settings = {"SPIDERHUB_DATA": str(tmp_path / "data"), "DATABASE_URL": "not even a URL"}
        arguments = [sys.executable, ROOT / "manage.py", *arguments]
        done = subprocess.run(arguments, input=given, env=os.environ | settings, capture_output=True, timeout=PATIENCE)
        assert not (tmp_path / "data").exists()
        return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr.decode()

    return command


def test_a_solved_deck_verifies_as_a_win(run, tmp_path):
    (tmp_path / "decks.txt").write_text(f"{' '.join(DECK)}\r\n\r\n{','.join(DECK).lower()}", "utf-16")
    status, (first, second), errors = run("solve", tmp_path / "decks.txt", "--seconds", "50")
    assert (status, errors, first["outcome"], first["actions"]) == (0, "", "won", second["actions"])
    game = Game.start(DECK).replay(map(action_from_json, first["actions"]))
    record = json.dumps({"deck": DECK, "actions": first["actions"]}).encode("utf-8-sig")
    result = {"status": "won", "score": 1300 - game.moves, "moves": game.moves, "runs": 8, "peeks": 0}
    assert run("verify", "-", given=record) == (0, [result], "")


def test_a_record_and_a_deck_in_hearts_are_solved(run):
    for given in (json.dumps(write_record(bytes(32), DECK, [], [])), " ".join(DECK).replace("S", "H")):
        status, [answer], errors = run("solve", "-", "--seconds", "50", given=given.encode())
        assert (status, errors) == (0, "")
        assert Game.start(DECK).replay(map(action_from_json, answer["actions"])).status == "won"


def test_autoplay_prints_each_game_of_the_level_asked_for(run):
    decks = [DECK, shuffle(bytes(32), 4)]
    games = [autoplay(deck, 4) for deck in decks]
    status, answers, errors = run("autoplay", "-", "--level", "4", given="\n".join(map(" ".join, decks)).encode())
    assert (status, errors) == (0, "")
    assert [list(map(action_from_json, answer["actions"])) for answer in answers] == games
    won = [Game.start(deck).replay(actions).table.won for deck, actions in zip(decks, games, strict=True)]
    assert [answer["outcome"] for answer in answers] == ["won" if each else "lost" for each in won]


def test_a_stock_on_its_own_line_is_told_which_end_was_dealt_first(run):
    given = f"spider\n{','.join(DECK[:54])}\n{','.join(DECK[54:])}".encode()
    status, [answer], errors = run("solve", "-", "--seconds", "50", given=given)
    assert (status, "--stock-from-end" in errors) == (0, True)
    assert Game.start(DECK).replay(map(action_from_json, answer["actions"])).status == "won"


def test_out_of_time_is_unknown_and_not_lost(run):
    _, [answer], _ = run("solve", "-", "--seconds", "1e-9", "--shorten", given=" ".join(shuffle(bytes(32), 4)).encode())
    assert (answer["outcome"], answer["actions"]) == ("unknown", [])


@pytest.mark.parametrize(
    ("arguments", "given", "said"),
    [
        (["verify", "-"], json.dumps({"deck": DECK, "actions": [["undo"]]}), "actions[0]"),
        (["verify", "no-such-file"], "", "no-such-file"),
        (["solve", "-"], "\nAS 2S", "line 2"),
        (["solve", "-"], "", "no deck"),
        (["solve", "-"], "RGMH\x01\0\0\0", "not a deck file"),
        (["autoplay", "-"], "\nAS 2S", "line 2"),
        (["solve", "-"], "ace of spades", "Play0: |5H"),
        (["verify", "-"], "", "empty"),
        (["solve", "-", "--seconds", "nan"], "", "--seconds"),
    ],
)
def test_bad_input_is_one_line_and_exit_1(run, arguments, given, said):
    status, printed, errors = run(*arguments, given=given.encode())
    assert (status, printed, errors.count("\n"), said in errors) == (1, [], 1, True)
