import queue
import re
from contextlib import contextmanager

from spiderhub.operations import jobs
from spiderhub.operations.scheduler import Job, Scheduler
from spiderhub.play import lessons, reviews
from tests.outside import ROOT
from tests.server import PATIENCE

NEVER = 10**6


@contextmanager
def running(*listed):
    (scheduler := Scheduler("trial", listed)).start()
    yield scheduler
    scheduler.stop()
    scheduler.join(PATIENCE)
    assert not scheduler.is_alive()


def test_a_job_runs_at_the_start_and_then_when_woken_even_during_a_run():
    ran, go = queue.Queue(), queue.Queue()
    job = Job("trial", lambda: ran.put("ran") or go.get(timeout=PATIENCE), every=NEVER)
    with running(job) as scheduler:
        assert ran.get(timeout=PATIENCE) == "ran"
        scheduler.wake(job)
        go.put(False), go.put(False)
        assert ran.get(timeout=PATIENCE) == "ran"
    assert ran.empty()


def test_jobs_with_a_backlog_take_turns_and_one_that_fails_stops_no_other(caplog):
    ran = queue.Queue()
    backlogs = [Job(name, lambda name=name: ran.put(name) or True, every=NEVER, rest=0) for name in "ab"]
    with running(Job("broken", lambda: 1 / 0, every=NEVER), *backlogs):
        assert [ran.get(timeout=PATIENCE) for _ in range(6)] == list("ababab")
    assert [record.facts for record in caplog.records] == [{"sweep": "broken"}]


def test_every_job_that_is_woken_by_name_exists_once():
    names = [job.name for thread in jobs.JOBS.values() for job in thread]
    source = "".join(path.read_text() for path in (ROOT / "spiderhub").rglob("*.py"))
    woken = {*re.findall(r'wake_job\("(\w+)"\)', source), reviews.queue.limit.name, lessons.queue.limit.name}
    assert {"bots", "reviews"} <= woken <= set(names)
    assert len(names) == len(set(names))
