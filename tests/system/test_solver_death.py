from concurrent.futures import ThreadPoolExecutor

from tests.server import Bot, ask, eventually, reply
from tests.system.crowd import Crowd
from tests.system.observing import metric, solver_processes

LANES = ("hints", "requests")


def test_a_job_whose_solver_process_dies_is_done_by_another_while_play_goes_on(server):
    bot = Bot(server.url)
    game = bot.start(suits=1, seed="a first solver")
    with Crowd(server) as crowd, bot.open(game["socket"]) as socket, ThreadPoolExecutor(2) as threads:
        reply(socket)
        usual = ask(socket, {"type": "hint"})
        # Held still, so that they die with the jobs undone.
        solvers = solver_processes(server)
        try:
            for solver in solvers:
                solver.suspend()
            hint = threads.submit(ask, socket, {"type": "hint"})
            started = threads.submit(bot.start, suits=1, seed="a second solver")
            eventually(lambda: all(metric(server, "solver_jobs", lane=lane) for lane in LANES))
            crowd.plays_on()
        finally:
            for solver in solvers:
                solver.kill()
        assert hint.result() == usual
        assert started.result()["deal"]["seed"] == "a second solver"
    assert all(metric(server, "solver_deaths_total", lane=lane) for lane in LANES)
    assert metric(server, "solver_jobs") == 0
