"""Running things together, each on a thread and a connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def at_once(jobs):
    together = threading.Barrier(len(jobs))

    def run(job):
        together.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


def tabs(owner, person, count):
    opened = [person() for _ in range(count)]
    for tab in opened:
        tab.cookies.update(owner.cookies)
    return opened
