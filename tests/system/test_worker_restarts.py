import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg

from tests.server import Bot, eventually
from tests.system.crowd import SEED, Crowd
from tests.system.observing import metric, query
from tests.system.services import is_listening

MOST_PAGES = 3000


@contextmanager
def browsing(url):
    """Asks for a page again and again while the block lasts, and gathers the statuses."""
    done, statuses, visitor = threading.Event(), [], Bot(url)

    def browse():
        while not done.wait(0.1) and len(statuses) < MOST_PAGES:
            statuses.append(visitor.get("/api/me").status_code)

    with ThreadPoolExecutor(1) as threads:
        browser = threads.submit(browse)
        try:
            yield statuses
        finally:
            done.set()
        browser.result()


def test_the_players_of_a_killed_worker_carry_on_with_the_other(site):
    with browsing(site.url) as statuses, Crowd(site.servers[0], site.url) as crowd:
        victim = max(site.servers, key=lambda worker: metric(worker, "sockets", kind="game"))
        victim.stop(kill=True)
        crowd.plays_on()
        assert Bot(site.url).start(suits=1, seed=SEED)["ranked"]
    assert max(player.connections for player in crowd.players) > 1
    assert set(statuses) == {200}


def test_workers_restart_in_turn_with_no_failed_page_and_no_lost_action(site):
    with browsing(site.url) as statuses, Crowd(site.servers[0], site.url) as crowd:
        for worker in site.processes:
            process = worker.process
            worker.stop()
            assert process.returncode == 0
            worker.start()
            crowd.plays_on()
    assert min(player.connections for player in crowd.players) > 1
    assert set(statuses) == {200}
    assert site.is_live()


def test_a_worker_that_is_told_to_stop_finishes_the_request_in_hand(site):
    worker = site.servers[0]
    player = Bot(site.url)
    player.start(suits=1, seed=SEED)
    player = player.at(worker)
    with ThreadPoolExecutor(1) as threads, psycopg.connect(worker.env["DATABASE_URL"]) as holder:
        holder.execute("LOCK accounts_player")
        answer = threads.submit(player.post, "/api/games", {"suits": 1, "seed": SEED})
        waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'relation' AND query LIKE '%%\"accounts_%%'"
        eventually(lambda: query(worker, waiting))
        worker.process.terminate()
        eventually(lambda: not is_listening(worker.port))
        holder.rollback()
        assert answer.result().status_code == 200
    worker.stop()
