"""Tables drawn as text, and games played at random."""

import random
from hashlib import sha256
from itertools import accumulate

from hypothesis import strategies as st

from game import Game, Table, Undo, legal_actions, shuffle
from game.cards import RANKS
from game.table import Column


def draw(*columns, stock="", runs="", rest="KC"):
    """A table from columns such as "4H 9D | 8S 7S" (face down | face up). Columns not given hold `rest`."""
    drawn = []
    for text in columns + (rest,) * (10 - len(columns)):
        down, _, up = text.rpartition("|")
        drawn.append(Column(tuple(down.split()), tuple(up.split())))
    return Table(tuple(drawn), tuple(stock.split()), tuple(runs))


def run(high, low, suit="S"):
    """The text of a run, such as run("K", "2")."""
    return " ".join(rank + suit for rank in reversed(RANKS[RANKS.index(low) : RANKS.index(high) + 1]))


def key_for(number):
    return sha256(str(number).encode()).digest()


def deck_for(number, suits):
    return shuffle(key_for(number), suits)


seeds = st.integers(0, 2**32)
decks = st.builds(deck_for, seeds, st.sampled_from([1, 2, 4]))


def twin_deck(deck, actions, seed):
    """`deck`, with the cards that `actions` never showed shuffled among their places."""
    games = list(accumulate(actions, Game.apply, initial=Game.start(deck)))
    unseen = list(range(104 - min(len(game.table.stock) for game in games), 104))
    for column in range(10):
        unseen += range(column, 10 * min(len(game.table.columns[column].down) for game in games), 10)
    twin = list(deck)
    for place, source in zip(unseen, random.Random(seed).sample(unseen, len(unseen)), strict=True):
        twin[place] = deck[source]
    return twin


def wander(deck, seed, steps):
    """Yield (game, action, next game) along a random legal path with some undos."""
    chance, game = random.Random(seed), Game.start(deck)
    for _ in range(steps):
        choices = legal_actions(game.table)
        if game.can_undo and (not choices or chance.random() < 0.15):
            choices = [Undo()]
        if not choices:
            return
        action = chance.choice(choices)
        after = game.apply(action)
        yield game, action, after
        game = after
