"""Someone using the site through Django's test client."""

from datetime import UTC, datetime

import pytest
from django.contrib import auth
from django.test import Client

from game import action_from_json
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import updates
from spiderhub.moderation.audit import audit
from spiderhub.play import ending
from spiderhub.play.live_game import LiveGame
from spiderhub.play.models import Game
from spiderhub.play.writer import Outcome, store
from spiderhub.rivals.updates import count_next

NOON = datetime(2026, 12, 25, 12, tzinfo=UTC)
DAILY = {"suits": 1, "daily": "today"}
DEAL, UNDO, RESIGN = ["deal"], ["undo"], ["resign"]


def winning_line(game):
    return Deal.objects.get(pk=game["deal"]["id"]).line


def act(game, *actions):
    """Make actions by the game socket's own `LiveGame.play`, with no socket or thread."""

    async def commit(write):
        while (outcome := store([write])[0]) is Outcome.LOCKED:
            pass
        return outcome

    async def inline(work):
        return work()

    live = LiveGame.of(Game.objects.get(pk=game["id"]))
    for action in actions:
        with pytest.raises(StopIteration) as done:
            live.play(action_from_json(action), commit, inline).send(None)
        assert done.value.value is Outcome.STORED
    return game


def post_all():
    """What the sweeps would do for the boards and the tallies."""
    while ending.expire_next() | updates.post_next() | count_next():
        pass


def win(game):
    return act(game, *winning_line(game))


def give_up(game):
    return act(game, DEAL, RESIGN)


def refusal(response):
    """Its status and code."""
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


class Person(Client):
    @property
    def player(self):
        user = auth.get_user(self)
        return user if user.is_authenticated else None

    def send(self, path, **body):
        return self.post(path, body, content_type="application/json")

    def fetch(self, path):
        response = self.get(path)
        assert response.status_code == 200, response.content
        return response.json()

    def do(self, path, **body):
        response = self.send(path, **body)
        assert response.status_code == 200, response.content
        return response.json()

    def start(self, **body):
        """Today's one-suit daily, unless told otherwise."""
        return self.do("/api/games", **(body or DAILY))

    def challenge(self, **body):
        return self.do("/api/challenges", **({"suits": 1} | body))

    def board(self, game, query=""):
        return self.fetch(f"/api/deals/{game['deal']['id']}/leaderboard?{query}")


def differences():
    """What `spiderhub audit` would report."""
    return [line for _, lines in audit() for line in lines]
