import pytest

from game import Deal, Game, Resign, Undo
from game.review import Review, review
from game.solver import Outcome, prove, solve
from tests.game.tables import deck_for

DECK = deck_for(0, 2)


@pytest.fixture(scope="module")
def line():
    return prove(DECK, thorough=False)


def wins_from_there(actions, found):
    return Game.start(DECK).replay([*actions[: found.last_winnable], *found.line]).table.won


def test_a_won_game_has_no_better_ending(line):
    assert review(DECK, line, line) == Review(len(line), (), proved_lost=False)


@pytest.mark.parametrize("played", [0, 30])
def test_a_game_given_up_too_soon_could_still_be_won(line, played):
    actions = [*line[:played], Resign()]
    found = review(DECK, actions, line)
    assert (found.last_winnable, found.proved_lost) == (played, False)
    assert wins_from_there(actions, found)


def test_the_action_that_lost_the_game_is_found_and_what_was_undone_is_passed_over(line):
    deals = [Deal()] * 5
    plain = review(DECK, [*deals, Resign()], line)
    assert plain.last_winnable < 5
    assert wins_from_there(deals, plain)
    after = Game.start(DECK).replay(deals[: plain.last_winnable + 1]).table
    assert plain.proved_lost == (solve(after, positions=150_000).outcome is Outcome.LOST)

    actions = [*deals, *[Undo()] * 5, *deals]
    found = review(DECK, actions, line)
    assert found == Review(10 + plain.last_winnable, plain.line, plain.proved_lost)
    assert wins_from_there(actions, found)
