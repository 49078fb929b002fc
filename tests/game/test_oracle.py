"""The engine against games that other programs refereed or won."""

from game import Game, Status, Undo, action_from_json, action_to_json, legal_actions
from tests.outside import oracle


def test_every_step_and_set_of_legal_moves_agrees_with_pysolfc():
    games = oracle("pysolfc-games")
    assert len(games) == 42
    for refereed in games:
        game = Game.start(refereed["deck"])
        for step in refereed["steps"]:
            assert sorted(map(action_to_json, legal_actions(game.table))) == sorted(step["legal"])
            before, game = game, game.apply(action_from_json(step["action"]))
            assert step["after"] == {
                "columns": [[len(down), " ".join(up)] for down, up in game.table.columns],
                "stock": len(game.table.stock),
                "runs": len(game.table.runs),
            }
            if game.status is Status.PLAYING:
                assert game.apply(Undo()).table == before.table
        assert (game.status is Status.WON) == refereed["won"]


def test_every_public_win_replays_as_a_win():
    ends = [Game.start(win["deck"]).replay(map(action_from_json, win["actions"])) for win in oracle("public-wins")]
    assert [game.status for game in ends] == [Status.WON] * 154
