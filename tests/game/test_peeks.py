import pytest

from game import Deal, Game, Move, Resign, Undo
from tests.game.tables import deck_for, draw, run, wander

STOCK = "AS " * 10


@pytest.mark.parametrize(
    ("table", "action", "peeks"),
    [
        (draw("4H | 7S", "8S"), Move(0, 1, 1), 1),
        (draw("4H | 9D 7S", "8S"), Move(0, 1, 1), 0),
        (draw("7S", "8S"), Move(0, 1, 1), 0),
        (draw(stock=STOCK), Deal(), 1),
        (draw("9D AS", f"4H | {run('K', '2')}"), Move(0, 1, 1), 1),
        (draw("9D AS", f"4H | 5D {run('K', '2')}"), Move(0, 1, 1), 0),
    ],
    ids=["turns", "uncovers", "empties", "deals", "a run leaves and a card turns", "a run leaves"],
)
def test_an_undo_is_a_peek_if_its_action_showed_a_card(table, action, peeks):
    made = Game(table).apply(action)
    assert (made.peeks, made.undo_peeks, made.apply(Undo()).peeks) == (0, bool(peeks), peeks)


def test_each_peek_counts_and_stays():
    game = Game(draw(stock=STOCK)).replay([Deal(), Undo(), Deal(), Undo(), Deal(), Resign()])
    assert (game.peeks, game.undo_peeks) == (2, False)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_peek_is_an_undo_that_hides_a_card_again(suits):
    def hidden(game):
        return len(game.table.stock) - game.table.turned

    for before, _, after in wander(deck_for(suits, suits), suits, 300):
        assert after.peeks - before.peeks == (hidden(after) > hidden(before))
    assert 0 < after.peeks < after.undos
