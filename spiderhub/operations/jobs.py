"""Every background job. What is due is kept in the database, so any number of processes may run these, with no cron."""

from django.conf import settings

from spiderhub.accounts import idempotency
from spiderhub.casual import pool
from spiderhub.challenges import bots, finishing
from spiderhub.clubs import seasons
from spiderhub.core import process_pools
from spiderhub.deals import grading, stock
from spiderhub.leaderboards import updates, yardstick_sweep
from spiderhub.matches import pairing, ratings, verdicts
from spiderhub.moderation import coached, copies, name_scan, screening
from spiderhub.operations import timeouts
from spiderhub.operations.backups import taking
from spiderhub.operations.scheduler import Job, Scheduler
from spiderhub.play import coach_loading, ending, lessons, packing, reviews
from spiderhub.players import leaving, pruning
from spiderhub.realtime.pubsub import job_topic, pubsub
from spiderhub.reminders import schedule as reminders
from spiderhub.rivals import updates as rivals
from spiderhub.site import notices
from spiderhub.tournaments import rounds

STOP_SECONDS = 1

_AHEAD = [
    Job("deals", stock.prepare_next, every=30),
    Job("casual_deals", pool.fill_next, every=30),
    Job("grades", grading.grade_next, every=5),
    Job("yardsticks", yardstick_sweep.play_next, every=10),
]
JOBS = {
    # Short, and players wait for them.
    "prompt": [
        Job("expiry", ending.expire_next, every=2),
        Job("challenges", finishing.finish_next, every=2),
        Job("pairing", pairing.seat_bots, every=2, rest=0.2),
        Job("absences", verdicts.void_for_the_absent, every=5),
        Job("ratings", ratings.rate_next, every=5),
        Job("tournaments", rounds.run_next, every=1),
        Job("boards", updates.post_next, every=2, rest=0.005),
        Job("rivals", rivals.count_next, every=2, rest=0.02),
    ],
    "upkeep": [
        Job("packing", packing.pack_next, every=10),
        Job("clubs", seasons.turn_next, every=30, rest=0.1),
        Job("reminders", reminders.run_next, every=2),
        Job("old_reminders", reminders.forget_next, every=3600, rest=0.2),
        Job("leaving", leaving.step_next, every=5),
        Job("pruning", pruning.Passes(), every=24 * 3600, rest=0.2),
        Job("idempotency", idempotency.forget_next, every=600, rest=0.2),
        Job("screening", screening.screen_next, every=30, rest=0.25),
        Job("copies", copies.match_next, every=10, rest=0.25),
        Job("names", name_scan.scan_next, every=300, rest=0.25),
    ],
    # Each of these three threads waits for a process of `process_pools.JOBS`.
    "bots": [Job("bots", bots.play_next, every=5)],
    "analysis": [
        Job("reviews", reviews.queue.work_on_next, every=10),
        Job("lessons", lessons.queue.work_on_next, every=10),
    ],
    "ahead": [*(_AHEAD if settings.PREPARE_AHEAD else []), Job("coached", coached.compare_next, every=30, rest=0.25)],
    "backups": [Job("backups", taking.daily, every=600)],
}
"""By the thread that they share."""

HOUSEKEEPING = [Job("idle_processes", process_pools.retire_idle, every=10)]
"""What every process does for itself."""
SERVER_HOUSEKEEPING = [
    *HOUSEKEEPING,
    Job("notices", notices.reload, every=10),
    *([Job("coach", coach_loading.load_ahead, every=2)] if settings.PREPARE_AHEAD else []),
]

_schedulers: list[Scheduler] = []


def start(*, serving: bool, working: bool) -> None:
    """Call on the event loop. Only the first call does anything."""
    if _schedulers:
        return
    timeouts.enable()
    pubsub.start()
    _start_thread("housekeeping", SERVER_HOUSEKEEPING if serving else HOUSEKEEPING)
    for name, jobs in JOBS.items() if working else ():
        _start_thread(name, jobs)


def _start_thread(name: str, jobs: list[Job]) -> None:
    _schedulers.append(scheduler := Scheduler(name, jobs))
    for job in jobs:
        pubsub.subscribe(job_topic(job.name), lambda version, job=job: scheduler.wake(job))  # type: ignore[misc]
    scheduler.start()


def stop() -> None:
    """End every search, and give the jobs a moment to hand back their leases. Another process does the rest."""
    for scheduler in _schedulers:
        scheduler.stop()
    process_pools.stop()
    for scheduler in _schedulers:
        scheduler.join(STOP_SECONDS / len(_schedulers))
