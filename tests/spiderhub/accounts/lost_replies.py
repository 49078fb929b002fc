"""Ways to lose the reply to a request."""

from contextlib import contextmanager
from copy import deepcopy
from unittest import mock

import pytest

from spiderhub.accounts import idempotency

KEY = {"Idempotency-Key": "6f1c0d0e7a4b4c39"}


class Killed(BaseException):
    """No handler catches it, as none would a kill."""


def browser(person):
    """Someone who has opened a page, and so has a CSRF cookie."""
    person.get("/api/me")
    return person


@contextmanager
def dropped(person):
    """What the server sends in the block never arrives."""
    held = deepcopy(person.cookies)
    yield
    person.cookies = held


@contextmanager
def killed(person, clock, at="spiderhub.accounts.idempotency.store"):
    """The worker dies in the block, by default between a request's effect and its record."""
    with dropped(person), mock.patch(at, side_effect=Killed), pytest.raises(Killed):
        yield
    clock.shift(idempotency.LEASE)


def post(person, path, body=None, headers=KEY):
    return person.post(path, body or {}, content_type="application/json", headers=headers)
