import random
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from game import Game, Undo, View
from game.cards import RANKS
from tests.game.tables import deck_for, wander

seeds = st.integers(0, 2**32)
decks = st.builds(deck_for, seeds, st.sampled_from([1, 2, 4]))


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
    tables = [game.table for _, _, game in path]
    unseen = list(range(104 - min(len(table.stock) for table in tables), 104))
    for column in range(10):
        unseen += range(column, 10 * min(len(table.columns[column].down) for table in tables), 10)
    other = list(deck)
    for place, source in zip(unseen, random.Random(seed).sample(unseen, len(unseen)), strict=True):
        other[place] = deck[source]

    twin = Game.start(other)
    assert twin.table != path[0][0].table
    for _, action, game in path:
        twin = twin.apply(action)
        assert View.of(twin.table).to_json() == View.of(game.table).to_json()
