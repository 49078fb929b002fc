from concurrent.futures import ThreadPoolExecutor

from tests.server import Bot, eventually
from tests.system.observing import log_lines, query
from tests.system.services import Redis
from tests.system.sites import started_together

WORKERS = 4
GAMES_EACH = 5


def test_workers_that_start_at_once_on_an_empty_database_make_one_site(postgres, tmp_path):
    settings = {"DATABASE_URL": postgres.new_database(), "SPIDERHUB_DEAL_SECRET": "", "SPIDERHUB_PREPARE_AHEAD": "on"}
    with (
        Redis(tmp_path) as redis,
        started_together(WORKERS, tmp_path, REDIS_URL=redis.url, **settings) as workers,
        ThreadPoolExecutor(WORKERS) as threads,
    ):

        def play(n):
            """A guest made by one worker plays on the next."""
            bot = Bot(workers[n % WORKERS].url)
            game = bot.start(suits=1, daily=today)
            Bot(workers[(n + 1) % WORKERS].url, bot.cookies).play(game, [["deal"], ["resign"]])
            return game["deal"]

        today = Bot(workers[0].url).get("/api/me").json()["today"]
        deals = list(threads.map(play, range(WORKERS * GAMES_EACH)))
        assert all(deal == deals[0] for deal in deals)
        # No page is asked for, so it is the workers' sweeps that post the results.
        eventually(lambda: not query(workers[0], "SELECT 1 FROM play_game WHERE board_due"))

    first = workers[0]
    assert query(first, "SELECT app, name FROM django_migrations GROUP BY app, name HAVING COUNT(*) > 1") == []
    assert query(first, "SELECT COUNT(*) FROM deals_dealsecret") == [(1,)]
    assert query(first, "SELECT SUM(count) FROM leaderboards_tally WHERE board = %s", deals[0]["id"]) == [(len(deals),)]
    assert "Differences: 0." in first.run("audit").stdout
    assert [line for worker in workers for line in log_lines(worker) if line["level"] != "info"] == []
