import pytest

from tests.server import Bot, eventually
from tests.system.crowd import SEED, Crowd
from tests.system.observing import probe


def test_nothing_is_acknowledged_while_postgresql_is_dead_and_play_resumes_by_itself(site):
    visitor = Bot(site.url)
    with Crowd(site.servers[0], site.url) as crowd:
        site.postgres.stop(kill=True)
        refused = visitor.post("/api/games", {"suits": 1, "seed": SEED})
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        crowd.until_all(lambda player: player.refusals["unavailable"])
        before = crowd.acknowledged()
        assert [probe(site.servers[0], path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
        assert crowd.acknowledged() == before
        site.postgres.start()
    eventually(lambda: all(probe(worker, "/readyz").is_success for worker in site.servers))


@pytest.mark.parametrize("kill", [False, True], ids=["restarted", "crashed"])
def test_a_quick_restart_of_postgresql_loses_nothing(site, kill):
    with Crowd(site.servers[0], site.url):
        site.postgres.stop(kill=kill)
        site.postgres.start()
    eventually(lambda: all(probe(worker, "/readyz").is_success for worker in site.servers))
    assert "Differences: 0." in site.servers[0].run("audit").stdout
