"""A worker is killed inside the transaction that finishes, posts or packs."""

import sys

import pytest

from tests.server import PATIENCE, Bot, Server, eventually
from tests.system.crowd import SEED
from tests.system.observing import query, winning_line

_DYING_AFTER = """
import os, signal, django
os.environ["DJANGO_SETTINGS_MODULE"] = "spiderhub.settings"
from django.db.backends.signals import connection_created
from spiderhub.cli import main

django.setup()
from spiderhub.operations import jobs
jobs.JOBS = {"only": [job for each in jobs.JOBS.values() for job in each if job.name == os.environ["ONLY_SWEEP"]]}

def die_after(execute, sql, *args):
    result = execute(sql, *args)
    if sql.strip().replace('"', "").startswith(os.environ["FATAL_STATEMENT"]):
        os.kill(os.getpid(), signal.SIGKILL)
    return result

connection_created.connect(lambda connection, **rest: connection.execute_wrappers.append(die_after), weak=False)
main()
"""
FATAL = ["INSERT INTO challenges_result", "INSERT INTO leaderboards_tally", "DELETE FROM play_step"]


@pytest.mark.parametrize("storage", ["SQLite", "PostgreSQL"])
def test_nothing_is_lost_or_doubled(request, tmp_path, storage):
    settings = {"DATABASE_URL": request.getfixturevalue("postgres").new_database()} if storage == "PostgreSQL" else {}
    with Server(tmp_path, command=("serve", "--no-jobs"), **settings) as server:
        winner, loser = Bot(server.url), Bot(server.url)
        winner.start(suits=1, seed=SEED)
        code = winner.post("/api/challenges", {"suits": 1, "seed": SEED, "seats": 3}).json()["code"]
        won, lost = (bot.start(challenge=code) for bot in (winner, loser))
        line = winning_line(server, won)
        winner.play(won, line), loser.play(lost, [["deal"], ["resign"]])
    query(server, "UPDATE challenges_challenge SET closes_at = (SELECT max(ended_at) FROM play_game)")

    # Each worker runs the one sweep that it dies in, so that the others leave it something to do.
    for sweep, statement in zip(("challenges", "boards", "packing"), FATAL, strict=True):
        fatal = {"ONLY_SWEEP": sweep, "FATAL_STATEMENT": statement}
        dying = Server(tmp_path, (sys.executable, "-c", _DYING_AFTER), **fatal, **settings)
        dying.launch()
        try:
            assert dying.process.wait(PATIENCE) < 0, dying.log.read_text()
        finally:
            dying.stop(kill=True)

    with Server(tmp_path, **settings) as server:
        eventually(lambda: not query(server, "SELECT 1 FROM play_game WHERE board_due OR NOT packed"))
        eventually(lambda: query(server, "SELECT 1 FROM challenges_result"))
        winner = winner.at(server)
        entries = winner.get(f"/api/challenges/{code}").json()["entries"]
        assert [(entry["place"], entry["game"]) for entry in entries] == [(1, won["id"]), (2, lost["id"])]
        assert winner.get(f"/api/games/{won['id']}/record").json()["actions"] == line
        assert winner.get(f"/api/deals/{won['deal']['id']}/leaderboard").json()["total"] == 2
        assert query(server, "SELECT count(*) FROM play_step") == [(0,)]
        assert "Differences: 0." in server.run("audit").stdout
