import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from game import Deal, Move, Resign, Undo
from spiderhub.play import logs, packing
from spiderhub.play.models import Game, LoggedAction, PackedLog
from spiderhub.players.deleting import delete_player
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, differences, give_up, win, winning_line

SEED = {"suits": 1, "seed": "mango"}
COLUMNS = st.integers(0, 9)
ACTIONS = st.builds(Move, COLUMNS, COLUMNS, st.integers(1, 104)) | st.sampled_from([Deal(), Undo(), Resign()])


@given(st.lists(st.tuples(ACTIONS, st.integers(0, 2**50))))
def test_any_log_unpacks_as_it_was(pairs):
    log = logs.Log([action for action, _ in pairs], [time for _, time in pairs])
    assert logs.unpack(logs.pack(log)) == log


def test_a_stored_value_keeps_its_meaning():
    log = logs.Log([Move(3, 7, 12), Deal(), Undo(), Resign()], [0, 1500, 1700, 90_000])
    assert logs.unpack(bytes.fromhex("01789c9b34e52ccb550646a6290c6759ef9c39718e8131e20d00588608b9")) == log


def test_an_ended_game_reads_the_same_once_it_is_packed_and_one_in_play_is_left(asha, bala):
    ended, _ = win(act(asha.start(**SEED), DEAL, UNDO)), act(bala.start(**SEED), DEAL)
    paths = [f"/api/games/{ended['id']}/record", f"/api/games/{ended['id']}/replay", "/accounts/data/"]
    before, loaded = [asha.fetch(path) for path in paths], Game.objects.get(pk=ended["id"])
    assert [packing.pack_next(), packing.pack_next()] == [True, False]
    assert [asha.fetch(path) for path in paths] == before
    assert (LoggedAction.objects.count(), len(logs.read(loaded).actions), differences()) == (1, loaded.seq, [])


def test_a_reader_misses_nothing_if_the_game_is_packed_between_its_queries(asha):
    game = Game.objects.get(pk=win(asha.start())["id"])
    whole, packed = logs.read(game), []

    def pack_before_the_second(execute, sql, *args):
        if "play_packedlog" in sql and not packed:
            packed.append(True)
            assert packing.pack_next()
        return execute(sql, *args)

    with connection.execute_wrapper(pack_before_the_second):
        assert (logs.read(game), packed) == (whole, [True])


def test_batches_are_bounded_and_the_newest_games_go_first(person, monkeypatch, clock):
    monkeypatch.setattr(packing, "ROWS_AT_ONCE", 4)
    games = [(clock.shift(1), give_up(person().start()))[1]["id"] for _ in range(3)]
    packing.pack_next()
    assert set(PackedLog.objects.values_list("game", flat=True)) == set(games[1:])


def test_a_damaged_log_is_left_as_it_is_and_holds_up_no_other(asha, bala):
    damaged, _ = win(asha.start()), give_up(bala.start())
    LoggedAction.objects.filter(game=damaged["id"], seq=3).delete()
    rows = LoggedAction.objects.filter(game=damaged["id"]).count()
    assert [packing.pack_next(), packing.pack_next(), LoggedAction.objects.count()] == [True, False, rows]
    PackedLog.objects.update(data=b"\1 damaged")
    assert sorted(line.split(": ")[1] for line in differences()) == [
        "action 3 is missing",
        "its packed log cannot be read",
    ]


@pytest.mark.parametrize("packed", [False, True])
def test_playing_on_is_one_small_write_and_outlives_its_source(asha, bala, sit, packed):
    source = act(asha.start(**SEED), *[DEAL, UNDO] * 100, DEAL, RESIGN)
    give_up(bala.start(**SEED))
    if packed:
        packing.pack_next()
    rows = LoggedAction.objects.count()
    with CaptureQueriesContext(connection) as queries:
        game = bala.start(game=source["id"], at=201)
    assert (LoggedAction.objects.count(), sum("INSERT" in query["sql"] for query in queries)) == (rows, 2)
    assert len(PackedLog.objects.get(game=game["id"]).data) < 100
    delete_player(asha.player)
    assert sit(bala, game).act(UNDO, 201)["stock"] == 50
    act(game, *winning_line(game))
    packing.pack_next()
    assert bala.fetch(f"/api/games/{game['id']}/record")["result"]["status"] == "won"
    assert differences() == []


def test_restarting_never_opens_a_game_that_was_played_on(asha):
    first = give_up(asha.start(**SEED))
    played_on, again = asha.start(game=first["id"], at=1), asha.start(deal=first["deal"]["id"])
    assert (again["id"] != played_on["id"], Game.objects.get(pk=again["id"]).seq) == (True, 0)
    assert asha.start(**SEED) == again
