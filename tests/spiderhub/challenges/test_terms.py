"""Strict challenges, bots in races, and ghosts."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from spiderhub.challenges import finishing
from spiderhub.challenges.models import Result
from tests.spiderhub.challenges.test_challenges import path
from tests.spiderhub.matches.helpers import let_bots_play
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, differences, give_up, refusal, win, winning_line


def test_a_strict_challenge_refuses_a_peek_and_a_hint_and_so_does_its_rematch(asha, sit):
    challenge = asha.challenge(strict=True, seats=1)
    socket = sit(asha, asha.start(challenge=challenge["code"]))
    socket.act(DEAL, 0)
    assert [socket.act(UNDO, 1)["code"], socket.ask({"type": "hint"})["code"]] == ["strict", "strict"]
    assert socket.act(RESIGN, 1)["status"] == "resigned"
    assert (challenge["strict"], asha.do(path(challenge, "rematch"))["strict"]) == (True, True)


def test_only_fresh_cards_can_be_strict(asha):
    for body in [{"suits": 1, "seed": "known"}, {"game": asha.start()["id"]}]:
        assert refusal(asha.send("/api/challenges", strict=True, **body)) == (400, "strict_needs_fresh_cards")
    assert not asha.challenge(race=True)["strict"]


def test_entries_count_peeks(asha, bala):
    challenge = asha.challenge(seats=2)
    give_up(asha.start(challenge=challenge["code"]))
    give_up(act(bala.start(challenge=challenge["code"]), DEAL, UNDO))
    entries = asha.fetch(path(challenge))["entries"]
    assert [(entry["peeks"], entry["strict"]) for entry in entries] == [(0, True), (1, False)]


def test_the_migration_counts_an_old_results_peeks_as_far_as_it_stood(transactional_db, asha, bala, person):
    code, before = asha.challenge(seats=3)["code"], ("challenges", "0007_entries_absence_and_failures")
    whole, cut_short, deleted = [
        act(each.start(challenge=code), DEAL, UNDO, DEAL, UNDO, RESIGN)["id"] for each in (asha, bala, person())
    ]
    try:
        MigrationExecutor(connection).migrate([before])
        old = MigrationExecutor(connection).loader.project_state(before).apps.get_model("challenges", "Result").objects
        old.update(peeks=None, undos=9)
        old.filter(game=cut_short).update(seq=2)
        old.filter(game=deleted).update(game=None)
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
    assert dict(Result.objects.values_list("game_key", "peeks")) == {whole: 2, cut_short: 1, deleted: 9}


def test_a_host_seats_one_bot_and_can_give_its_seat_back(asha, bala):
    race = asha.challenge(race=True, seats=2)
    asha.do(path(race, "bot"), level=1)
    bot = asha.do(path(race, "bot"), level=3)["waiting"][1]
    assert (bot["name"], bot["bot"], bot["level"], bot["present"]) == ("Weaver (bot)", True, 3, True)
    assert refusal(bala.send(path(race, "join"))) == (409, "challenge_full")
    assert asha.do(path(race, "bot"))["free_seats"] == 1
    bala.do(path(race, "join"))
    assert refusal(asha.send(path(race, "bot"), level=1)) == (409, "challenge_full")
    assert refusal(bala.send(path(race, "bot"), level=1)) == (403, "not_host")
    assert refusal(asha.send(path(asha.challenge(), "bot"), level=1)) == (409, "not_a_race")


@pytest.mark.parametrize(("minutes", "first"), [(3, True), (40, False)])
def test_a_bot_races_by_the_clock_hurries_nobody_and_comes_to_the_rematch(asha, clock, monkeypatch, minutes, first):
    race = asha.challenge(race=True)
    asha.do(path(race, "bot"), level=1), asha.do(path(race, "start"))
    let_bots_play(monkeypatch, None)
    clock.shift(timedelta(minutes=minutes))
    finishing.finish_next()
    assert refusal(asha.send(path(race, "bot"))) == (409, "under_way")
    win(asha.start(challenge=race["code"]))
    ended = asha.fetch(path(race))
    assert (ended["open"], ended["entries"][0]["you"], asha.player.friends.count()) == (False, first, 0)
    assert [each["level"] for each in asha.do(path(race, "rematch"))["waiting"]] == [None, 1]
    assert differences() == []


def test_a_rival_who_has_finished_is_sent_to_the_table_as_a_ghost(asha, bala, clock, connect):
    challenge = asha.challenge()
    game = bala.start(challenge=challenge["code"])
    act(game, *winning_line(game)[:10])
    clock.shift(timedelta(minutes=5))
    act(game, *winning_line(game)[10:30], RESIGN)
    asha.start(challenge=challenge["code"])
    rival, own = connect(asha, challenge["socket"] + "?view=table").reply()["entries"]
    early = [counts for at_ms, *counts in rival["ghost"] if at_ms < 300_000]
    assert early[0] == [0, 0] < early[-1] < rival["ghost"][-1][1:] == [rival["runs"], rival["turned"]]
    assert "ghost" not in own
