import json
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import game
from game import Game, Illegal, Malformed, Move, View, legal_actions, table_from_text, to_text, view_from_text
from game.table import advance, refusal
from tests.game.tables import deck_for, decks, draw, run, seeds, wander
from tests.outside import ROOT

PAGE = (ROOT / "docs" / "library.md").read_text()
OPENING = to_text(View.of(Game.start(deck_for(0, 4)).table))
moves = st.builds(Move, st.integers(0, 9), st.integers(0, 9), st.integers(1, 2))


def test_the_pages_examples_run_and_its_bot_plays_to_the_end_of_the_stock(capsys):
    for example in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(example, {})
    end = view_from_text(capsys.readouterr().out)
    assert end.stock == 0
    assert end.turned > 20


def test_the_page_names_everything_that_the_library_exports():
    assert [name for name in game.__all__ if not re.search(rf"`{name}\b", PAGE)] == []


def test_the_rules_and_dead_ends_load_no_compiler():
    code = """
import sys, game, game.coach, game.hints
game.hints.is_dead_end(game.View.of(game.Game.start(game.shuffle(bytes(32), 4)).table._replace(stock=())))
print({"numba", "numpy"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"


@settings(max_examples=15)
@given(decks, seeds, st.lists(moves, max_size=8))
def test_a_move_tried_on_a_view_does_what_the_rules_do_but_shows_no_card(deck, seed, tries):
    for _, _, played in list(wander(deck, seed, 60))[::6]:
        table, view = played.table, View.of(played.table)
        assert view.legal_actions() == legal_actions(table)
        for move in [action for action in legal_actions(table) if isinstance(action, Move)] + tries:
            if code := refusal(table, move):
                with pytest.raises(Illegal, match=code):
                    view.after(move)
                continue
            after, effects = advance(table, move)
            turned = {effect.column for effect in effects if effect.turned}
            shown = enumerate(View.of(after).columns)
            assert list(view.after(move).columns) == [
                (down + 1, ()) if at in turned else (down, up) for at, (down, up) in shown
            ]


def test_a_tried_move_completes_a_run_and_the_card_under_it_takes_nothing():
    after = View.of(draw("5H | " + run("K", "2"), "4H AS")).after(Move(1, 0, 1))
    assert (after.runs, after.columns[0].turning, after.legal_actions()) == (("S",), True, [])
    with pytest.raises(Illegal):
        after.after(Move(1, 0, 1))


@settings(max_examples=15)
@given(decks, seeds)
def test_tables_and_views_come_back_from_their_text_and_json(deck, seed):
    for _, _, played in list(wander(deck, seed, 60))[::12]:
        view = View.of(played.table)
        assert table_from_text(to_text(played.table)) == played.table
        assert view_from_text(to_text(view)) == view == View.from_json(view.to_json())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no Play0"),
        (OPENING.replace("Play3:", "Play3: AS"), "face-down card lies"),
        (OPENING.replace("Play0:", "Play0: |??"), "no game has"),
        (OPENING.replace("Off:", "Off: KS"), "117 cards"),
        (re.sub(r" \w[SHDC]\n", " AC\n", OPENING), "no pack"),
        (OPENING.replace("\nPlay1", " XX\nPlay1"), "not a card"),
        (f"{OPENING}\n{OPENING}", "more than one Play0"),
    ],
)
def test_a_wrong_view_is_refused_with_the_reason(text, said):
    with pytest.raises(Malformed, match=said):
        view_from_text(text)


SENT = json.loads(json.dumps(view_from_text(OPENING).to_json()))


def with_last_column(**fields):
    return SENT | {"columns": [*SENT["columns"][:9], SENT["columns"][9] | fields]}


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (with_last_column(up=["10H"]), "up: '10H' is not a card"),
        (with_last_column(up=[["TH"]]), "up: .* is not a card"),
        (with_last_column(up="TH"), "up: it must be a list"),
        (with_last_column(up=[]), "103 cards"),
        (with_last_column(down="4"), "down: it must be a whole number"),
        (with_last_column(down=-1), "no game has"),
        (SENT | {"columns": SENT["columns"][1:]}, "9 columns"),
        (SENT | {"columns": [None] * 10}, "down: it is missing"),
        (SENT | {"columns": [column | {"up": ["AC"]} for column in SENT["columns"]]}, "no pack"),
        (SENT | {"stock": 5}, "no game has"),
        (SENT | {"runs": ["SH"]}, "runs: 'SH' is not a suit"),
        (SENT | {"runs": 0}, "runs: it must be a list"),
        (SENT | {"turned": 3}, "turned: it is 3"),
        (SENT | {"turned": False}, "turned: it must be a whole number"),
        ({"type": "pong"}, "columns: it is missing"),
        (None, "columns: it is missing"),
    ],
)
def test_wrong_json_is_refused_as_a_view_with_the_reason(value, said):
    with pytest.raises(Malformed, match=said):
        View.from_json(value)


def test_a_view_comes_back_from_json_with_other_fields_and_after_a_tried_move():
    view = View.from_json(SENT | {"type": "state"})
    tried = view.after(next(action for action in view.legal_actions() if isinstance(action, Move)))
    assert any(column.turning for column in tried.columns)
    assert View.from_json(tried.to_json()) == tried
