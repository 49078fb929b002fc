import random

import pytest
from hypothesis import given, settings

from game import Deal, Game, Move, View, legal_actions
from game.coach import Goal, Plan
from game.hints import Hint, Reason, hints, is_dead_end
from game.table import Column, advance
from tests.game.tables import deck_for, decks, draw, run, seeds, wander

pytestmark = pytest.mark.usefixtures("small_searches")
STOCK = "KD " * 10


def hints_for(table):
    return hints(View.of(table))


def follow(table):
    """The tables that a player passes through who always takes the first hint."""
    yield table
    while found := hints_for(table):
        table = advance(table, found[0].action)[0]
        yield table


def with_unseen_cards_shuffled(table, seed):
    unseen = [*table.stock, *(card for column in table.columns for card in column.down)]
    random.Random(seed).shuffle(unseen)
    columns = tuple(Column(tuple(unseen.pop() for _ in down), up) for down, up in table.columns)
    return table._replace(columns=columns, stock=tuple(unseen))


@settings(max_examples=15)
@given(decks, seeds)
def test_hints_are_legal_and_the_same_whatever_the_unseen_cards(deck, seed):
    for _, _, game in list(wander(deck, seed, 100))[::20]:
        actions = [hint.action for hint in hints_for(game.table)]
        assert len(set(actions)) == len(actions) <= 5
        assert set(actions) <= set(legal_actions(game.table))
        assert actions or not game.table.stock
        assert hints_for(with_unseen_cards_shuffled(game.table, seed)) == hints_for(game.table)


@pytest.mark.parametrize(("suits", "games", "least_won"), [(1, 5, 3), (2, 4, 1), (4, 2, 0)])
def test_hints_followed_blindly_never_return_to_a_position_and_win_games(suits, games, least_won):
    won = 0
    for number in range(games):
        seen = set()
        for table in follow(Game.start(deck_for(number, suits)).table):
            assert table not in seen
            seen.add(table)
        assert not table.stock
        won += table.won
    assert won >= least_won


def test_a_card_is_not_shuttled_between_two_equal_homes():
    table = draw("KS 8H 7S", "KS 8D")
    assert hints_for(table) == []
    assert is_dead_end(View.of(table))


def test_splitting_a_run_to_fill_the_columns_for_a_deal_is_no_dead_end():
    table = draw(run("K", "2"), *[""] * 9, stock=STOCK)
    assert not is_dead_end(View.of(table))
    for _ in range(9):
        first = hints_for(table)[0]
        assert first.reason is Reason.FILLS_COLUMN
        table = advance(table, first.action)[0]
    assert hints_for(table)[0] == Hint(Deal(), Reason.DEAL)


def test_too_few_cards_to_deal_is_a_dead_end():
    table = draw(run("K", "5"), *[""] * 9, stock=STOCK)
    assert is_dead_end(View.of(table))
    assert hints_for(table) == []


def test_a_run_is_not_completed_if_that_would_leave_too_few_cards_to_deal():
    table = draw(run("K", "2"), "AS", "5H", *[""] * 7, stock=STOCK)
    assert Reason.COMPLETES_RUN not in [hint.reason for hint in hints_for(table)]
    assert any(not after.stock and not after.runs for after in follow(table))


@pytest.mark.parametrize(
    ("table", "first"),
    [
        (draw(run("K", "2"), "KH AS"), Hint(Move(1, 0, 1), Reason.COMPLETES_RUN)),
        (draw("KH 8H", "2D | 7S", "KH 8S"), Hint(Move(1, 2, 1), Reason.TURNS_CARD)),
        (draw("KH 8S", "7S", "2D | KD"), Hint(Move(1, 0, 1), Reason.FREES_COLUMN)),
        (draw("KH 8S", "KD 7S", stock=STOCK), Hint(Move(1, 0, 1), Reason.BUILDS_SUIT)),
        (draw("KH 8S", "2D | 4C 7H", "KH 5C"), Hint(Move(1, 0, 1), Reason.BUILDS_SEQUENCE)),
        (draw("KH 5S", "2D | 4H 3S", "KH 4D"), Hint(Move(1, 2, 1), Reason.LEADS_TO_TURN)),
        (draw(run("K", "3") + " 2H", "KH 2S AS", "KH 3D"), Hint(Move(0, 2, 1), Reason.LEADS_TO_RUN)),
        (draw(stock=STOCK), Hint(Deal(), Reason.DEAL)),
    ],
)
def test_the_first_hint_looks_ahead_and_says_why(table, first):
    assert hints_for(table)[0] == first


def test_the_first_hint_has_its_whole_plan_with_what_it_gains_and_costs():
    table = draw("2D | 9C 4H 3S", "KH 5H", "", "KH TD")
    first, *others = hints_for(table)
    moves = (Move(0, 2, 1), Move(0, 1, 1), Move(0, 3, 1))
    assert first.plan == Plan(moves, Goal.TURN, runs=0, joins=1, empty_before=1, empty_after=0)
    assert [hint.plan for hint in others] == [None] * len(others)


def test_if_every_search_changes_its_mind_the_hints_still_lead_to_a_deal(monkeypatch):
    monkeypatch.setattr("game.coach.course._SEARCHES", ())
    tables = list(follow(draw(run("K", "9"), "2D | 5H", "", "", "", stock=STOCK)))
    assert [len(table.stock) for table in tables] == [10, 10, 10, 10, 0]


def test_other_good_moves_follow_the_best_and_the_deal_comes_last():
    table = draw("KH 8S", "2D | 7S", "KH 5D", "KS 4D", stock=STOCK)
    actions = [hint.action for hint in hints_for(table)]
    assert (set(actions[:-1]), actions[-1]) == ({Move(1, 0, 1), Move(3, 2, 1)}, Deal())


@settings(max_examples=10)
@given(seeds)
def test_from_a_dead_end_no_play_turns_a_card_or_completes_a_run(seed):
    table = Game.start(deck_for(seed, 4)).table
    for _ in range(5):
        table = advance(table, Deal())[0]
    while not is_dead_end(View.of(table)) and (found := hints_for(table)):
        table = advance(table, found[0].action)[0]
    reached = [table] if is_dead_end(View.of(table)) else []
    for each in reached:
        for action in legal_actions(each):
            after, effects = advance(each, action)
            assert not effects
            if after not in reached:
                reached.append(after)
