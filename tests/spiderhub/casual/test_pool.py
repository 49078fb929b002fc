import os
from datetime import timedelta
from statistics import mean

import pytest

import game as rules
from spiderhub.accounts.models import Player
from spiderhub.casual import pool
from spiderhub.core import process_pools
from spiderhub.deals import days, generation, lookup, proving
from spiderhub.deals.models import Deal
from tests.outside import tapper
from tests.server import eventually
from tests.spiderhub.casual.helpers import casual_deal
from tests.spiderhub.people import refusal


def test_an_empty_site_makes_as_many_different_deals_as_are_asked_for_and_no_guest(asha):
    deals = asha.fetch("/api/casual/deals?suits=1&count=3")["deals"]
    assert len({deal["id"] for deal in deals}) == Deal.objects.count() == 3
    for deal in deals:
        stored = Deal.objects.get(pk=deal["id"])
        assert deal == {"id": stored.pk, "suits": 1, "deck": list(stored.cards), "grade": None}
        assert (stored.seed, stored.day, stored.rankable) == ("", None, False)
    assert not Player.objects.exists()
    assert not asha.cookies


def test_everyone_draws_at_random_from_one_pool(asha, bala):
    ids = {deal["id"] for deal in asha.fetch("/api/casual/deals?suits=1&count=2")["deals"]}
    assert {casual_deal(bala).pk for _ in range(40)} == ids


def test_gentle_deals_have_the_same_form_and_a_shelf_of_their_own(asha):
    gentle = asha.fetch("/api/casual/deals?suits=1&count=2&gentle=1")["deals"]
    assert [set(deal) for deal in gentle] == [{"id", "suits", "deck", "grade"}] * 2
    assert {deal["id"] for deal in gentle} == set(Deal.objects.filter(gentle=True).values_list("pk", flat=True))
    assert not casual_deal(asha).gentle


@pytest.mark.real_solver
def test_gentle_deals_are_proved_and_another_beginner_nearly_always_wins_them(db, settings):
    settings.DEAL_SECRET = "kept"
    deals = [generation.generate(generation.DealSpec(1, number=number, gentle=True), None) for number in range(4)]
    assert all(rules.Game.start(deal.cards).replay(deal.winning_line).table.won for deal in deals)
    play = tapper()
    assert mean(play(deal.cards, seed)[0] == 8 for deal in deals for seed in range(50)) >= 0.85


BAD_QUERIES = ["", "suits=3", "suits=1&count=0", "suits=1&count=21", "suits=1&count=x"]


@pytest.mark.parametrize("query", [*BAD_QUERIES, "suits=2&gentle=1", "suits=1&gentle=x", "suits=1&gentle=1&grade=hard"])
def test_a_bad_query_is_refused(asha, query):
    assert refusal(asha.get(f"/api/casual/deals?{query}")) == (400, "malformed")


def test_no_seed_reaches_a_casual_deal(asha):
    deal = casual_deal(asha)
    assert lookup.stored_seed("0", 1) is lookup.stored_seed(deal.name, 1) is None


def test_gentle_deals_follow_todays_dailies_and_the_rest_fill_evenly_after_tomorrows(asha, monkeypatch):
    for name, size in (("SIZE", 2), ("GENTLE_SIZE", 2), ("GENTLE_FIRST", 1)):
        monkeypatch.setattr(pool, name, size)
    made = []

    def run(processes, job, secret, name, suits):
        assert processes.name == "jobs"
        made.append(name)
        return proving.Proof(name.encode(), (), (), 0)

    monkeypatch.setattr(process_pools.ProcessPool, "run", run)
    for day in (days.today(), days.today() + timedelta(days=1)):
        for suits in (1, 2, 4):
            Deal.objects.create(name=f"{day} {suits}", day=day, suits=suits, line=[], par=0)
            made.append("daily")
            while pool.fill_next():
                pass
    first, second = ([f"casual:{suits}:{number}" for suits in (1, 2, 4)] for number in (0, 1))
    assert made == [*["daily"] * 3, "gentle:1:0", *["daily"] * 3, *first, "gentle:1:1", *second]


def test_a_casual_deal_takes_no_turn_from_a_daily(asha, monkeypatch):
    monkeypatch.setattr(process_pools, "DEAL_QUEUE", None)
    assert casual_deal(asha).casual


@pytest.mark.real_solver
def test_only_an_idle_pool_that_is_not_kept_gives_up_its_process(monkeypatch):
    processes = process_pools.ProcessPool("trial", processes=1, niceness=0)
    first = processes.run(os.getpid)
    for idle_seconds, kept in ((3600, False), (-1, True), (-1, False)):
        assert processes.run(os.getpid) == first
        eventually(lambda: not processes._jobs)
        monkeypatch.setattr(process_pools, "IDLE_SECONDS", idle_seconds)
        monkeypatch.setattr(processes, "kept", kept)
        processes.retire_if_idle()
    assert processes.run(os.getpid) != first


@pytest.mark.real_solver
def test_a_deal_is_won_and_comes_back_the_same_after_it_was_lost_in_a_restore(db, settings):
    settings.DEAL_SECRET = "kept"
    first = generation.generate(generation.DealSpec(1, number=0), None)
    assert rules.Game.start(first.cards).replay(first.winning_line).status is rules.Status.WON
    Deal.objects.all().delete()
    generation.generate(generation.DealSpec(1, number=0), None)
    assert [(deal.pk, deal.deck) for deal in pool.sample(1, 1)] == [(first.pk, first.deck)]
