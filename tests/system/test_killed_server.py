from tests.server import Bot, ask, command_for, eventually, reply
from tests.system.crowd import SEED, Crowd
from tests.system.observing import solver_processes, stored_actions, winning_line
from tests.system.services import has_ended


def test_after_kill_9_every_acknowledged_action_is_there_and_a_resent_one_is_applied_once(server):
    bot = Bot(server.url)
    game = bot.start(suits=1, seed=SEED)
    line = winning_line(server, game)
    with Crowd(server) as crowd:
        before = bot.play(game, line[:10])
        with bot.open(game["socket"]) as socket:
            reply(socket)
            assert ask(socket, {"type": "hint"})["actions"]
            solvers = solver_processes(server)
            socket.send('{"type": "undo", "seq": 10}')
            server.stop(kill=True)
        server.start()
    assert {player.connections for player in crowd.players} == {2}
    assert solvers
    eventually(lambda: all(map(has_ended, solvers)))

    # The undo may or may not have been stored, and its player cannot know.
    with bot.open(game["socket"]) as socket:
        assert reply(socket)["seq"] in (10, 11)
        assert ask(socket, command_for(line[9], 9))["code"] == "stale"
        ask(socket, command_for(["undo"], 10))
        assert ask(socket, command_for(["undo"], 10))["code"] == "stale"
        assert ask(socket, command_for(line[9], 11))["columns"] == before["columns"]
    assert stored_actions(server, game) == [*line[:10], ["undo"], line[9]]
