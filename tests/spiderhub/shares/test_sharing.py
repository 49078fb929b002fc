"""A result's text and its address."""

import json
from datetime import timedelta

import pytest

from spiderhub.moderation.strikes import set_struck
from spiderhub.players import deleting, merging, pruning
from spiderhub.shares.models import Referral, Share
from tests.spiderhub.accounts.helpers import ban, guest, registered
from tests.spiderhub.casual.helpers import GAMES, casual_deal, log_of
from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, RESIGN, act, give_up, refusal, win
from tests.spiderhub.shares.helpers import code_of, meeras_link, play_through, shared


def test_the_text_holds_counts_and_a_link_in_the_players_language(asha, bala):
    game = win(asha.start())
    path = f"/api/games/{game['id']}"
    reply = asha.do(f"{path}/share")
    lines = ["SpiderHub · 2026-12-25 · 1 suit ♠", "🟩" * 8 + " 🕸️", f"Won in {game['deal']['par']} moves"]
    assert reply["text"].split("\n") == [*lines, "http://testserver/en" + reply["url"]]
    assert asha.fetch(path)["share"].split("\n") == [*lines, "http://testserver/en" + game["deal"]["url"]]
    give_up(bala.start())
    assert asha.do(f"{path}/share")["text"].split("\n")[2].endswith(" · rank 1 of 2")
    assert "2 में से रैंक 1" in asha.get(path, headers={"Accept-Language": "hi"}).json()["share"]


def test_only_its_player_shares_a_game_and_only_a_whole_one_that_has_ended(asha, bala, person):
    game = asha.start(suits=1, seed="mine")
    path = f"/api/games/{game['id']}/share"
    assert refusal(asha.send(path)) == (409, "not_ended")
    give_up(game)
    assert refusal(guest(bala).send(path)) == refusal(person().send(path)) == (403, "forbidden")
    assert refusal(asha.send("/api/games/nothing/share")) == (404, "not_found")
    played_on = give_up(asha.start(deal=game["deal"]["id"], at=1))
    assert refusal(asha.send(f"/api/games/{played_on['id']}/share")) == (403, "forbidden")
    set_struck([game["id"]], True)
    assert refusal(asha.send(path)) == (403, "forbidden")
    assert not Share.objects.exists()


def test_the_address_stays_until_its_player_revokes_it_and_the_next_is_new(asha, bala):
    game = give_up(asha.start())
    url = shared(asha, game)
    assert (shared(asha, game), game["id"] in url) == (url, False)
    play_through(bala, url)
    assert ("Stop sharing" in asha.get(url).text, "Stop sharing" in bala.get(url).text) == (True, False)
    assert bala.post(f"{url}revoke/").status_code == 403
    for _ in range(2):
        assert "That link no longer works" in asha.post(f"{url}revoke/", follow=True).text
    assert (bala.get(url).status_code, Referral.objects.count()) == (404, 0)
    assert refusal(bala.send(f"/api/shares/{code_of(url)}/play")) == (404, "not_found")
    assert shared(asha, game) != url


def test_a_link_that_is_revoked_while_its_game_is_struck_does_not_come_back(asha, bala):
    url = shared(asha, game := give_up(asha.start()))
    set_struck([game["id"]], True)
    asha.post(f"{url}revoke/")
    set_struck([game["id"]], False)
    assert bala.get(url).status_code == 404


def test_a_chat_is_given_the_name_and_the_result_and_a_search_engine_nothing(asha, bala):
    game = win(guest(asha, "Meera").start())
    page = Page(bala.get(shared(asha, game)))
    title = page.find("meta", property="og:title")[0]["content"]
    assert ("Meera" in title, title.endswith(f": Won in {game['deal']['par']} moves")) == (True, True)
    assert "same cards" in page.find("meta", property="og:description")[0]["content"]
    assert page.find("meta", name="robots", content="noindex")
    assert bala.player is None


def test_the_page_follows_a_rename_and_a_merge(asha, bala, person):
    url = meeras_link(asha)
    asha.do("/api/me/name", username="Mira & Co")
    assert "Mira &amp; Co" in person().get(url).text
    merging.merge(registered(bala, "Bala").player, asha.player)
    assert "Bala" in Page(person().get(url)).text
    assert "Stop sharing" in bala.get(url).text


@pytest.mark.parametrize("fate", ["struck", "banned", "leaving", "deleted"])
def test_the_page_goes_with_its_game_or_its_player(asha, bala, fate):
    url = meeras_link(asha)
    {
        "struck": lambda: set_struck([Share.objects.get().game_id], True),
        "banned": lambda: ban(asha.player),
        "leaving": lambda: deleting.begin_deleting(asha.player),
        "deleted": lambda: deleting.delete_player(asha.player),
    }[fate]()
    gone = bala.get(url)
    assert (gone.status_code, "Meera" in gone.text, "no longer shared" in gone.text) == (404, False, True)
    assert refusal(bala.get(f"/api/shares/{code_of(url)}")) == (404, "not_found")
    assert Share.objects.exists() == (fate != "deleted")


def test_pruning_takes_the_page_of_a_guest_who_never_moved_and_no_other(asha, bala, clock):
    idle, played = shared(asha, act(asha.start(), RESIGN)), meeras_link(bala)
    clock.shift(timedelta(days=31))
    list(pruning.batches())
    assert [bala.get(url).status_code for url in (idle, played)] == [404, 200]


def test_the_download_has_the_players_links_and_those_played_through(asha, bala):
    url = meeras_link(asha)
    game = play_through(bala, url)
    hers, his = (json.loads(each.get("/accounts/data/").getvalue()) for each in (asha, bala))
    assert [each["code"] for each in hers["shares"]] == [code_of(url)]
    assert his["played_through"] == [{"game": game["id"], "share": code_of(url)}]


def test_a_casual_game_is_sent_with_its_cards_and_marked_as_unchecked(asha, bala):
    deal = casual_deal(asha)
    game = {"id": asha.do(GAMES, **log_of(deal, [DEAL]))["game"]}
    reply = asha.do(f"/api/games/{game['id']}/share")
    assert reply["text"].split("\n")[0].endswith(" · casual")
    page, code = Page(bala.get(reply["url"])), code_of(reply["url"])
    assert (f"/play/?shared={code}" in page.links, "unchecked" in page.text) == (True, True)
    assert bala.fetch(f"/api/shares/{code}")["casual"]["deck"] == list(deal.cards)
    own = bala.do(GAMES, **log_of(deal, share=code))["game"]
    assert "as a friend" in bala.get(f"/games/{own}/sender/").text
    assert "You beat" in bala.get(reply["url"]).text


@pytest.mark.parametrize("code", ["unknown", "\0", "of other cards"])
def test_a_casual_game_is_stored_whatever_link_it_names(asha, bala, code):
    code = code_of(meeras_link(asha)) if code == "of other cards" else code
    assert bala.do(GAMES, **log_of(casual_deal(bala), share=code))["status"] == "won"
    assert not Referral.objects.exists()
