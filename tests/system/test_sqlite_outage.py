from tests.server import Bot
from tests.system.crowd import SEED, Crowd
from tests.system.disks import full_disk
from tests.system.observing import metric, query


def test_nothing_is_acknowledged_while_sqlite_cannot_write_and_play_resumes_by_itself(server):
    with Crowd(server) as crowd, full_disk(server):
        crowd.until_all(lambda player: player.refusals["unavailable"])
        refused = Bot(server.url).post("/api/games", {"suits": 1, "seed": SEED})
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        assert metric(server, "commit_failures_total") >= len(crowd.players)
        acknowledged = crowd.acknowledged()
        stored = dict(query(server, "SELECT game_id, COUNT(*) FROM play_step GROUP BY game_id"))
        assert [game for game, seq in acknowledged.items() if stored[game] < seq] == []
    assert query(server, "PRAGMA integrity_check") == [("ok",)]
