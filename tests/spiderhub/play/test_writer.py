import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import connection, connections, transaction

from game import Deal, Resign
from spiderhub.core import locks
from spiderhub.play.live_game import LiveGame
from spiderhub.play.models import Game, LoggedAction
from spiderhub.play.writer import Outcome, Writer, store
from tests.server import PATIENCE


@pytest.fixture
def writes(person):
    """A first deal from the stock in each of three games."""
    games = [LiveGame.of(Game.objects.get(pk=person().start()["id"])) for _ in range(3)]
    return [live.judge(Deal())[1] for live in games]


def test_a_batch_is_two_statements(writes, django_assert_num_queries):
    with django_assert_num_queries(4, info="two are the test transaction's savepoint"):
        assert store(writes) == [Outcome.STORED] * 3


def test_a_write_at_an_old_seq_or_by_another_player_loses_alone(writes):
    store(writes[:1])
    writes[1] = writes[1]._replace(player=writes[0].player)
    assert store(writes) == [Outcome.LOST, Outcome.LOST, Outcome.STORED]
    assert sorted(LoggedAction.objects.values_list("game", flat=True)) == sorted([writes[0].game, writes[2].game])


def test_one_games_failure_harms_no_other_in_its_batch(transactional_db, writes):
    LoggedAction.objects.create(game_id=writes[1].game, seq=0, action="in the way", at_ms=0)
    assert store(writes) == [Outcome.STORED, Outcome.UNKNOWN, Outcome.STORED]
    assert [Game.objects.get(pk=write.game).seq for write in writes] == [1, 0, 1]


def test_two_writes_to_one_game_at_once_get_one_winner(transactional_db, writes):
    writer = Writer()

    async def together():
        return await asyncio.gather(*map(writer.commit, [writes[0], writes[0], writes[1]]))

    assert asyncio.run(together()) == [Outcome.STORED, Outcome.LOST, Outcome.STORED]
    writer.thread.submit(connections.close_all).result()


@pytest.mark.parametrize("row", ["game", "challenge"])
def test_a_locked_row_holds_up_no_other_game(transactional_db, asha, writes, row):
    code = asha.challenge()["code"]
    game = asha.start(challenge=code)
    held = LiveGame.of(Game.objects.get(pk=game["id"])).judge(Resign())[1]
    with ThreadPoolExecutor(1) as thread:
        with transaction.atomic():
            locks.games([game["id"]]) if row == "game" else locks.challenges([code])
            outcomes = thread.submit(store, [writes[0], held, *writes[1:]])
            # SQLite has one lock for everything, so there the batch waits its turn instead.
            if connection.vendor == "postgresql":
                assert outcomes.result(PATIENCE) == [Outcome.STORED, Outcome.LOCKED, Outcome.STORED, Outcome.STORED]
                outcomes = None
        assert set((outcomes or thread.submit(store, [held])).result(PATIENCE)) == {Outcome.STORED}
        thread.submit(connections.close_all).result()


def test_an_action_that_met_a_lock_is_tried_again(monkeypatch):
    answers = iter([Outcome.LOCKED, Outcome.LOCKED, Outcome.STORED])
    monkeypatch.setattr("spiderhub.play.writer.store", lambda writes: [next(answers)])
    assert asyncio.run(Writer().commit(SimpleNamespace(game="any"))) is Outcome.STORED
