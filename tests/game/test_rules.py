import hashlib
import tracemalloc
from dataclasses import replace

import pytest

from game import (
    Deal,
    Game,
    Illegal,
    Malformed,
    Move,
    Resign,
    Status,
    Undo,
    action_from_json,
    commitment,
    legal_actions,
    shuffle,
)
from game.cards import pack
from game.play import MAX_ACTIONS
from tests.game.tables import deck_for, draw, run

ROW = "2C 2C 2C 2C 2C 2C 2C 2C 2C 2C"


@pytest.mark.parametrize(
    ("table", "action", "code"),
    [
        (draw("8S 7H", "9S"), Move(0, 1, 2), "not_a_run"),
        (draw("8S 6S", "9S"), Move(0, 1, 2), "not_a_run"),
        (draw("8S | 7S", "9S"), Move(0, 1, 2), "not_a_run"),
        (draw("", "9S"), Move(0, 1, 1), "not_a_run"),
        (draw("7S", "9S"), Move(0, 1, 1), "does_not_fit"),
        (draw("KS", "AS"), Move(0, 1, 1), "does_not_fit"),
        (draw("8S 7S"), Move(0, 0, 1), "does_not_fit"),
        (draw("", "8S 7S", stock=ROW), Deal(), "empty_column"),
        (draw("", stock=ROW), Deal(), "too_few_cards"),
        (draw(""), Deal(), "stock_empty"),
        (draw(), Undo(), "nothing_to_undo"),
    ],
)
def test_an_illegal_action_is_refused_with_its_code(table, action, code):
    with pytest.raises(Illegal) as refused:
        Game(table).apply(action)
    assert refused.value.code == code


@pytest.mark.parametrize(
    "value",
    [None, "deal", [], ["deal", 1], ["jump"], [["deal"]], ["move", 1, 2], ["move", -1, 2, 1], ["move", 1, 10, 1],
     ["move", 1, 2, 0], ["move", True, 2, 1], ["move", "1", 2, 1], ["move", 1.0, 2, 1], {"move": 1}],
)  # fmt: skip
def test_a_malformed_action_is_not_an_illegal_one(value):
    with pytest.raises(Malformed):
        action_from_json(value)


def test_the_tail_of_a_run_goes_on_any_suit():
    assert Game(draw("9S 8S 7S", "9H")).apply(Move(0, 1, 2)).table == draw("9S", "9H 8S 7S")


def test_a_move_to_an_empty_column_is_allowed_after_the_stock_is_gone():
    assert Game(draw("3H | 9S", "")).apply(Move(0, 1, 1)).table == draw("3H", "9S")


def test_a_deal_that_finishes_two_runs_removes_both_and_turns_what_they_covered():
    before = Game(draw(f"4D | {run('K', '2')}", f"5D | {run('K', '2', 'H')}", stock="AS AH" + " 2C" * 8))
    after = before.apply(Deal())
    assert after.table == draw("4D", "5D", runs="SH", rest="KC 2C")
    assert after.score == 700
    assert after.apply(Undo()).table == before.table


def test_a_face_down_king_under_queen_to_ace_makes_no_run():
    after = Game(draw(f"KS | {run('Q', '2')}", "AS")).apply(Move(1, 0, 1))
    assert after.table == draw(f"KS | {run('Q', 'A')}", "")


def test_the_last_run_wins_with_no_further_input():
    after = Game(draw(run("K", "2"), "AS", runs="S" * 7, rest="")).apply(Move(1, 0, 1))
    assert (after.status, after.score) == (Status.WON, 1299)


@pytest.mark.parametrize("table", [draw("9S", "3H | 8S"), draw(f"4D | {run('K', '2')}", "3H | AS")])
def test_a_move_and_its_undo_restore_the_table_and_leave_498(table):
    moved = Game(table).apply(Move(1, 0, 1))
    undone = moved.apply(Undo())
    assert (undone.table, undone.score, undone.moves, undone.undos) == (table, 498, 2, 1)
    assert undone.best == (len(moved.table.runs), moved.table.turned)


def test_moves_made_at_a_score_of_zero_are_not_free():
    game = replace(Game(draw(run("K", "2"), "AS")), moves=550)
    assert (game.score, game.apply(Move(1, 0, 1)).score) == (0, 49)


@pytest.mark.parametrize("action", [Move(1, 0, 1), Deal(), Undo(), Resign()])
@pytest.mark.parametrize("end", [lambda game: game.apply(Resign()), Game.expire])
def test_an_ended_game_takes_no_more_actions(end, action):
    with pytest.raises(Illegal, match="game_over"):
        end(Game(draw("9S", "8S", stock=ROW))).apply(action)


def test_the_longest_game_stays_small_and_can_only_be_resigned():
    tracemalloc.start()
    game = Game(draw("9S 8S", "9H")).replay([Move(0, 1, 1), Move(1, 0, 1)] * (MAX_ACTIONS // 2))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held / MAX_ACTIONS < 100
    with pytest.raises(Illegal, match="too_many_actions"):
        game.apply(Undo())
    assert game.apply(Resign()).status is Status.RESIGNED


def test_the_opening_table_has_the_usual_shape():
    table = Game.start(deck_for(1, 4)).table
    assert [(len(down), len(up)) for down, up in table.columns] == [(5, 1)] * 4 + [(4, 1)] * 6
    assert (len(table.stock), table.turned) == (50, 0)
    assert Deal() in legal_actions(table)


def test_the_shuffle_is_the_published_one():
    key = bytes(range(32))
    ordered = [rank + suit for suit in "SH" for rank in "A23456789TJQK"] * 4
    ranked = sorted((hashlib.sha256(key + bytes([index])).digest(), card) for index, card in enumerate(ordered))
    assert list(shuffle(key, 2)) == [card for _, card in ranked]
    assert commitment(key) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_a_wrong_deck_names_its_missing_and_surplus_cards():
    with pytest.raises(Malformed, match=r"^missing AS; surplus 7D$"):
        Game.start(["7D", *pack(2)[1:]])
