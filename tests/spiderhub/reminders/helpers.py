from datetime import timedelta
from types import SimpleNamespace

from django.conf import settings

from spiderhub.reminders import events, schedule, sending
from tests.push_service import Device
from tests.spiderhub.people import post_all

SUBSCRIPTION = Device(SimpleNamespace(origin="https://fcm.googleapis.com")).subscription
"""For tests that only store one. No job runs in them, so nothing is sent."""
ALL_KINDS = {"challenges": "on", "results": "on", "rounds": "on"}


def release(clock, after=timedelta(seconds=4)):
    """What the jobs do in that time, short of sending."""
    post_all()
    clock.shift(after)
    events.queue_dailies()
    clock.shift(events.GRACE)
    while schedule.release_next():
        pass


def deliver(clock, after=timedelta(seconds=4)):
    """And the sending too, on the test's own thread."""
    release(clock, after)
    for service in settings.PUSH_ORIGINS:
        while sending.send_next(service):
            pass


def choose(person, **choices):
    form = {name: value for name, value in (ALL_KINDS | choices).items() if value}
    assert person.post("/accounts/reminders/", form).status_code == 302
