"""Rescues, and the beginner whose games they mend."""

from functools import cache
from itertools import count

import pytest

from game import Deal, Game, Resign, Undo, View
from game.gentle import beginners_game, is_gentle
from game.hints import hints
from game.play import MAX_ACTIONS
from game.rescue import rescue
from game.solver import solve
from game.table import lay_out
from tests.game.tables import deck_for

pytestmark = pytest.mark.usefixtures("small_searches")


@cache
def lost_game(suits):
    """A deck, a game on it that the solver proves lost, and a win."""
    for deck in (deck_for(number, suits) for number in count()):
        actions, end = beginners_game(lay_out(deck), 0)
        if solve(end, positions=500).outcome == "lost" and (line := solve(lay_out(deck), positions=10_000).actions):
            return deck, actions, line
    raise AssertionError


def rescued(deck, actions, found):
    return Game.start(deck).replay([*actions, *[Undo()] * found.undos])


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_lost_game_goes_back_to_a_position_that_is_won(suits):
    deck, actions, line = lost_game(suits)
    found = rescue(deck, actions, line)
    assert rescued(deck, actions, found).replay(found.line).table.won


def test_the_hints_win_where_that_is_promised_and_nearer_than_the_start():
    deck, actions, line = lost_game(1)
    found = rescue(deck, actions, line)
    assert found.by_hints
    assert 0 < found.undos < len(actions)
    game = rescued(deck, actions, found)
    for action in found.line:
        assert hints(View.of(game.table))[0].action == action
        game = game.apply(action)


def test_what_was_undone_already_is_not_undone_again():
    deck, actions, line = lost_game(1)
    wavering = [Deal(), Undo(), *actions, Undo(), actions[-1]]
    assert rescue(deck, wavering, line) == rescue(deck, actions, line)


def test_a_game_that_can_still_be_won_goes_nowhere():
    deck, _, line = lost_game(1)
    assert [rescue(deck, played, line).undos for played in (line[:-3], line, [])] == [0, 0, 0]


def test_with_no_budget_the_deals_own_win_is_the_answer(monkeypatch):
    deck, actions, line = lost_game(4)
    monkeypatch.setattr("game.rescue._BUDGETS", {4: 0})
    found = rescue(deck, actions, line)
    assert (found.undos, found.line, found.by_hints) == (len(actions), line, False)


def test_there_is_no_rescue_after_resigning_or_with_too_few_actions_left():
    deck, actions, line = lost_game(1)
    assert rescue(deck, [*actions, Resign()], line) is None
    assert rescue(deck, [Deal(), Undo()] * ((MAX_ACTIONS - len(actions)) // 2) + actions, line) is None


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_beginner_plays_by_the_rules_and_differently_for_each_seed(suits):
    deck = deck_for(0, suits)
    games = [beginners_game(lay_out(deck), seed) for seed in (0, 1, 2, 0)]
    assert all(Game.start(deck).replay(actions).table == end for actions, end in games)
    assert games[0] == games[3] != games[1]


def test_a_deck_that_the_beginner_loses_is_given_up_at_once(monkeypatch):
    deck, seeds = lost_game(1)[0], []
    monkeypatch.setattr("game.gentle.beginners_game", lambda *game: seeds.append(game[1]) or beginners_game(*game))
    assert (is_gentle(deck), seeds) == (False, [0])
