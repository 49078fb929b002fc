from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from game import Game, Undo, View
from game.cards import RANKS
from tests.game.tables import decks, seeds, twin_deck, wander


@given(decks, seeds)
def test_the_104_cards_are_conserved(deck, seed):
    for _, _, game in wander(deck, seed, 120):
        columns, stock, runs = game.table
        gone = [rank + suit for suit in runs for rank in RANKS]
        assert Counter([*stock, *gone, *(card for down, up in columns for card in down + up)]) == Counter(deck)


@given(decks, seeds)
def test_an_action_and_its_undo_restore_the_table(deck, seed):
    for before, action, after in wander(deck, seed, 120):
        if action != Undo():
            assert after.apply(Undo()).table == before.table


@given(decks, seeds, st.integers(1, 40))
def test_decks_that_differ_only_in_unseen_cards_give_identical_views(deck, seed, steps):
    path = list(wander(deck, seed, steps))
    twin = Game.start(twin_deck(deck, [action for _, action, _ in path], seed))
    assert twin.table != path[0][0].table
    for _, action, game in path:
        twin = twin.apply(action)
        assert View.of(twin.table).to_json() == View.of(game.table).to_json()
