"""Pairs of operations on one match and its players, at once. On PostgreSQL they meet real locks."""

import random
from contextlib import suppress
from functools import partial
from itertools import combinations, pairwise
from types import SimpleNamespace

import pytest
from django.db import connection

from game import Resign
from spiderhub.core.errors import Refused
from spiderhub.matches import pairing, ratings, skill
from spiderhub.matches.models import Side
from spiderhub.play.live_game import LiveGame
from spiderhub.play.models import Game
from spiderhub.players.deleting import delete_player
from spiderhub.players.editing import amend
from spiderhub.players.merging import merge
from tests.spiderhub.matches.helpers import ask, beat, pair, play
from tests.spiderhub.people import differences, post_all
from tests.spiderhub.test_operation_pairs import dawdling, out_of_order, write  # noqa: F401 (a fixture)
from tests.spiderhub.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)

OPERATIONS = {
    "pair": lambda s: s.stranger.send("/api/matches", suits=1),
    "sweep": lambda s: (pairing.seat_bots(), ratings.catch_up(Side.objects.all())),
    "merge": lambda s: merge(s.heir, s.player),
    "finish": lambda s: write(s.last_game, Resign()),
    "delete": lambda s: delete_player(s.player),
    "ban": lambda s: amend(s.rival, is_active=False),
}


def scene(person, clock):
    """A guest who is due a bot, with a rating, and a match in which only their rival is still playing."""
    me, rival, heir = person(), person(), person()
    heir.start()
    beat(me, rival, clock)
    match = pair(me, rival, clock)
    play(me, match, 1)
    last_game = LiveGame.of(Game.objects.get(pk=play(rival, match, 2, resign=False)["id"]))
    ask(me)
    clock.shift(pairing.BOT_AFTER)
    return SimpleNamespace(
        player=me.player, rival=rival.player, heir=heir.player, stranger=person(), last_game=last_game
    )


def unless_refused(operation, s):
    with suppress(Refused):
        return operation(s)


def test_no_pair_fails_or_deadlocks_and_the_audit_stays_clean(person, clock, out_of_order, monkeypatch):  # noqa: F811
    monkeypatch.setattr(skill, "SETTLED_SIGMA", skill.START_SIGMA - 1)
    dice = random.Random(0)
    # SQLite runs transactions one at a time, so there each operation needs only its neighbours.
    for names in combinations(OPERATIONS, 2) if connection.vendor == "postgresql" else pairwise(OPERATIONS):
        s, errors = scene(person, clock), []
        out_of_order.clear()
        statuses = at_once(
            [partial(dawdling, partial(unless_refused, OPERATIONS[name], s), dice, errors) for name in names]
        )
        assert (names, errors, out_of_order, max(statuses) < 500) == (names, [], [], True)
        pairing.seat_bots()
        clock.shift(pairing.LOBBY_LASTS)
    post_all()
    assert differences() == []
