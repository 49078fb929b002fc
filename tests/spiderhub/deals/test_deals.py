import hashlib
import io
import json
import threading
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from game import shuffle
from game.records import verify
from spiderhub.core import process_pools
from spiderhub.deals import generation, lookup, proving, seeds, stock
from spiderhub.deals.models import Deal, DealSecret
from tests.server import eventually
from tests.spiderhub.conftest import proof
from tests.spiderhub.people import refusal, win


def test_a_day_has_three_dailies_that_everyone_shares(asha, bala):
    deals = asha.fetch("/api/dailies/today")["deals"]
    assert [(deal["suits"], deal["day"], deal["seed"]) for deal in deals] == [
        (n, "2026-12-25", None) for n in (1, 2, 4)
    ]
    assert bala.fetch("/api/dailies/२०२६-१२-२५")["deals"] == deals
    assert bala.start(suits=2, daily="today")["deal"] == deals[1]


@pytest.mark.parametrize(
    ("typed", "seed"),
    [
        ("  Hello \t\n WORLD ", "hello world"),
        ("ＡＢＣ１２３", "abc123"),
        ("मकड़ी १२३", "मकड़ी 123"),
        ("\u095bोर ٤٢", "ज\u093cोर 42"),
        ("Straße", "strasse"),
        ("ß" * 64, "ss" * 64),
        ("<b>'; --", "<b>'; --"),
    ],
)
def test_seeds_are_compared_as_people_type_them(asha, typed, seed):
    assert asha.start(suits=1, seed=typed)["deal"]["seed"] == seed


@pytest.mark.parametrize("typed", ["", " \t", "x" * 65, "a\0b", "a\x1b[2J", "a\x1cb"])
def test_a_bad_seed_is_refused_by_name(asha, typed):
    assert refusal(asha.send("/api/games", suits=1, seed=typed)) == (400, "bad_seed")


def test_no_seed_reaches_a_daily(asha):
    daily = Deal.objects.get(pk=asha.start()["deal"]["id"])
    for typed in ("2026-12-25", "today", daily.name, daily.pk):
        assert asha.start(suits=1, seed=typed)["deal"]["id"] != daily.pk
    assert len({proving.key_for("secret", deal.name, 0) for deal in Deal.objects.all()}) == 5


def test_what_is_prepared_ahead_cannot_be_reached(asha):
    while stock.prepare_next():
        pass
    assert Deal.objects.filter(day=date(2026, 12, 26)).count() == 3
    shelves = stock.RANDOM_IN_STOCK + stock.PRIVATE_IN_STOCK + stock.UNSHORTENED_IN_STOCK
    assert Deal.objects.filter(stocked=True).count() == 3 * shelves
    assert refusal(asha.get("/api/dailies/2026-12-26")) == (404, "not_found")
    for deal in Deal.objects.exclude(day=date(2026, 12, 25)):
        assert refusal(asha.send("/api/games", deal=deal.pk)) == (404, "not_found")
        assert refusal(asha.get(f"/api/deals/{deal.pk}/leaderboard")) == (404, "not_found")


def test_a_new_game_comes_from_stock_and_can_be_shared_by_its_seed(asha, bala):
    while stock.prepare_next():
        pass
    prepared = set(Deal.objects.values_list("pk", flat=True))
    one, other = asha.start(suits=2)["deal"], asha.start(suits=2)["deal"]
    assert one != other
    assert {one["id"], other["id"]} < prepared
    assert bala.start(suits=2, seed=one["seed"].upper())["deal"] == one


def test_a_stored_deal_outlives_a_change_of_secret_solver_and_shuffle(asha, bala, settings, monkeypatch):
    before = asha.start()["deal"]
    settings.DEAL_SECRET = "another"
    monkeypatch.setattr(process_pools.ProcessPool, "run", None)
    monkeypatch.setattr("game.keys.sha256", hashlib.sha512)
    game = win(bala.start())
    assert (game["deal"]["id"], game["deal"]["par"], bala.board(game)["you"]["runs"]) == (
        before["id"],
        before["par"],
        8,
    )


def test_the_deal_secret_is_made_once_and_is_not_djangos(asha, settings):
    settings.DEAL_SECRET = ""
    asha.fetch("/api/dailies/today")
    assert DealSecret.objects.get().value not in ("", settings.SECRET_KEY)


def test_the_try_number_rises_until_the_solver_wins(monkeypatch):
    answers = iter([None, None, proof(1).line])
    monkeypatch.setattr(proving, "key_for", lambda secret, name, attempt: proof(1).key if attempt == 2 else bytes(32))
    monkeypatch.setattr(proving, "prove", lambda deck, thorough: next(answers))
    assert proving.find_winnable("secret", "name", 1, False) == proof(1)


def test_a_line_that_does_not_win_is_never_stored(monkeypatch):
    short = proof(1).line[:-1]
    monkeypatch.setattr(proving, "prove", lambda deck, thorough: short)
    with pytest.raises(AssertionError, match="does not win"):
        proving.find_winnable("secret", "deal 0", 1, False)


def test_keys_come_from_the_secret_the_name_and_the_try_for_ever():
    name = Deal.name_for(2, day=date(2026, 12, 25))
    assert (
        proving.key_for("secret", name, 1).hex() == "a242289d32ccd955cbfd0533d471afe88b4c831e5a070136f21f2f0ffee73010"
    )


@pytest.mark.real_solver
def test_a_slow_deal_is_preparing_and_is_made_once_for_all_who_ask(transactional_db, asha, bala, monkeypatch):
    go_on, jobs, run = threading.Event(), [], process_pools.ProcessPool.run

    def slowly(lane, job, *args):
        jobs.append(job)
        go_on.wait()
        return run(lane, job, *args)

    monkeypatch.setattr(process_pools.ProcessPool, "run", slowly)
    monkeypatch.setattr(lookup, "PATIENCE_SECONDS", 0)
    for person in (asha, bala):
        assert refusal(person.send("/api/games", suits=1, seed="slow")) == (503, "preparing")
    go_on.set()
    eventually(lambda: not generation.is_under_way(generation.DealSpec(1, seed="slow")))
    game, deal = win(asha.start(suits=1, seed="slow")), Deal.objects.get()
    assert (len(jobs), game["deal"]["id"], deal.cards) == (1, deal.pk, shuffle(bytes.fromhex(deal.key), 1))


def printed_deal(*arguments):
    call_command("deal", *arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def test_the_deal_command_prints_the_players_deal_as_a_won_record(transactional_db, asha):
    text = printed_deal("--seed", " Mango", "--suits", "1")
    deal = asha.start(suits=1, seed="mango")["deal"]
    assert (verify(text).status, verify(text).moves, json.loads(text)["deal"]) == ("won", deal["par"], deal)
    assert printed_deal("--id", deal["id"]) == text
    for wrong in (["--id", "none"], ["--daily", "25/12"], ["--daily", "9999-12-31"], ["--seed", " "]):
        with pytest.raises(CommandError):
            printed_deal(*wrong, "--suits", "1")


def test_a_random_seed_is_its_own_normal_form():
    assert all(seeds.normalise(seed) == seed for seed in (seeds.short_seed(), seeds.private_seed()))
