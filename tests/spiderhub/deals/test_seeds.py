"""Seeds and links as people type and paste them."""

import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from spiderhub.deals.generation import DealSpec, generate
from spiderhub.deals.models import Deal
from tests.spiderhub.people import refusal, win


def deal_of(person, seed, suits=1):
    return person.start(suits=suits, seed=seed)["deal"]["id"]


@pytest.mark.parametrize(
    ("plain", "pasted"),
    [
        ("diwali", "diwa\u200bli"),
        ("98765 43210", "\u202a98765 43210\u202c"),
        ("a b", "\ufeff a \u200e b"),
        ("x" * 64, "\u202a" + "x" * 64 + "\u202c"),
        ("mom's", "mom’s"),
        ('"hi"', "“hi”"),
        ("2026-27", "2026–27"),
        ("❤", "❤\ufe0f"),
        ("आम", "अ\u093eम"),
        ("लक्ष्मी", "लक्\u200dष्मी"),
    ],
    ids=lambda seed: ascii(seed[:12]),
)
def test_seeds_that_read_alike_give_the_same_cards(asha, bala, plain, pasted):
    assert deal_of(asha, pasted) == deal_of(bala, plain)


def test_a_seed_with_nothing_to_see_is_refused(asha):
    assert refusal(asha.send("/api/games", suits=1, seed="\u200b")) == (400, "bad_seed")


def store(monkeypatch, *spellings):
    """Deals under these very spellings, as the release stored them, and then the upgrade."""
    deals = [generate(DealSpec(1, seed=seed), None).pk for seed in spellings]
    migration = import_module("spiderhub.deals.migrations.0005_fill_seed_aliases")
    monkeypatch.setattr(migration, "BATCH", 2)
    migration.fill_aliases(apps, SimpleNamespace(connection=connection))
    return deals


def test_every_stored_spelling_still_reaches_its_own_deal(asha, monkeypatch):
    spellings = ["mom’s", "mom's", "mom‘s", "\u200b", "http://a.in/c/abcdefghjkmn/"]
    deals = store(monkeypatch, *spellings)
    assert [deal_of(asha, seed) for seed in spellings] == deals
    assert deal_of(asha, "mom’s\u200b") == deals[1]


def test_a_clean_spelling_reaches_the_only_deal_stored_for_it(transactional_db, asha, monkeypatch, capsys):
    [heart] = store(monkeypatch, "❤\ufe0f")
    assert deal_of(asha, "❤") == deal_of(asha, "❤\ufe0e") == heart != deal_of(asha, "❤", suits=2)
    call_command("deal", "--seed=❤", "--suits=1")
    assert json.loads(capsys.readouterr().out)["deal"]["id"] == heart


def test_a_link_to_a_deal_or_a_game_leads_to_that_deal_whatever_the_suits(asha, bala):
    game = asha.start()
    win(game)
    deal, shared = game["deal"], asha.fetch(f"/api/games/{game['id']}")["share"]
    for pasted in (f"https://spider.example{deal['url']}?x=1", f"(spider.example{game['url']}replay/).", shared):
        assert deal_of(bala, pasted, suits=4) == deal["id"]
        assert bala.challenge(seed=pasted)["deal"]["id"] == deal["id"]


def test_a_link_to_a_challenge_leads_to_that_challenge(asha, bala):
    challenge = asha.challenge()
    pasted = f"Beat me! HTTP://SPIDER.EXAMPLE{challenge['url'].upper()}।"
    assert bala.challenge(seed=pasted)["code"] == challenge["code"]
    assert bala.player is None
    game = bala.start(suits=1, seed=pasted)
    assert bala.fetch(f"/api/games/{game['id']}")["challenge"]["code"] == challenge["code"]


@pytest.mark.parametrize("path", ["/api/games", "/api/challenges"])
def test_a_link_opens_no_sealed_deal_and_a_dead_one_deals_nothing(asha, bala, path):
    game = asha.start(challenge=asha.challenge()["code"])
    seed, before = Deal.objects.get(pk=game["deal"]["id"]).seed, Deal.objects.count()
    for pasted in (game["url"], game["deal"]["url"], f"{seed}\u200b"):
        assert refusal(bala.send(path, suits=1, seed=pasted)) == (403, "sealed")
    assert refusal(bala.send(path, suits=1, seed=game["deal"]["url"][:-4])) == (404, "not_found")
    assert Deal.objects.count() == before
