import asyncio

import pytest
from django.db import connections

from game import Deal
from spiderhub.play.live_game import LiveGame
from spiderhub.play.models import Game, Step
from spiderhub.play.writer import Outcome, Writer, store


@pytest.fixture
def writes(person):
    """A first deal from the stock in each of three games."""
    sittings = [LiveGame.of(Game.objects.get(pk=person().start()["id"])) for _ in range(3)]
    return [live.write_for(Deal(), live.played.apply(Deal()), live.now()) for live in sittings]


def test_a_batch_is_two_statements(writes, django_assert_num_queries):
    with django_assert_num_queries(4, info="two are the test transaction's savepoint"):
        assert store(writes) == [Outcome.STORED] * 3


def test_a_write_at_an_old_seq_or_by_another_player_loses_alone(writes):
    store(writes[:1])
    writes[1] = writes[1]._replace(player=writes[0].player)
    assert store(writes) == [Outcome.LOST, Outcome.LOST, Outcome.STORED]
    assert sorted(Step.objects.values_list("game", flat=True)) == sorted([writes[0].game, writes[2].game])


def test_one_games_failure_harms_no_other_in_its_batch(transactional_db, writes):
    Step.objects.create(game_id=writes[1].game, seq=0, action="in the way", at_ms=0)
    assert store(writes) == [Outcome.STORED, Outcome.UNKNOWN, Outcome.STORED]
    assert [Game.objects.get(pk=write.game).seq for write in writes] == [1, 0, 1]


def test_two_writes_to_one_game_at_once_get_one_winner(transactional_db, writes):
    writer = Writer()

    async def together():
        return await asyncio.gather(*map(writer.commit, [writes[0], writes[0], writes[1]]))

    assert asyncio.run(together()) == [Outcome.STORED, Outcome.LOST, Outcome.STORED]
    writer.thread.submit(connections.close_all).result()
