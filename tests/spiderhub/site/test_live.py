"""What an open page is told, by the ticket and the time that it was drawn with."""

import asyncio
import re
import threading
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError

from spiderhub.leaderboards import live
from spiderhub.moderation.strikes import set_struck
from spiderhub.realtime import pages
from spiderhub.realtime.pubsub import pubsub
from spiderhub.site import notices
from spiderhub.site.models import Notice
from tests.server import PATIENCE, eventually
from tests.spiderhub.accounts.helpers import friend_link, guest, register
from tests.spiderhub.leaderboards.crowds import add_crowd
from tests.spiderhub.pages import Page
from tests.spiderhub.people import NOON, give_up, post_all, win

CHANGED, PONG = {"type": "changed"}, {"type": "pong"}


def terms(person, path):
    [script] = Page(person.get(path)).find("script", id="live")
    return script


@pytest.fixture
def watch(connect, clock, person):
    """Opens a socket with a ticket that is made once every earlier change has been delivered."""

    def open_page(make_ticket):
        socket, mark = connect(person(), "/ws/pages"), pages.time.time()
        pubsub.publish(f"settled {mark}")
        eventually(lambda: f"settled {mark}" in pubsub._heard)
        clock.shift(pages.READING_SECONDS + 1)
        socket.send({"type": "watch", "ticket": make_ticket()})
        assert socket.ask({"type": "ping"}) == PONG
        assert socket.is_silent()
        return socket

    # Another test's clock may have run ahead of this one's.
    connect(person(), "/ws/pages")
    pubsub._heard, pubsub._heard_since = {}, 0
    return open_page


@pytest.mark.parametrize("page", ["{deal}", "{deal}?registered=1", "/boards/", "/boards/?period=all&no_undo=1"])
def test_a_board_hears_of_a_rename_and_a_registration(asha, bala, watch, page):
    path = page.format(deal=give_up(asha.start())["deal"]["url"])
    post_all()
    for change in (lambda: asha.do("/api/me/name", username="Asha"), lambda: register(asha, "Asha Rao")):
        socket = watch(lambda: terms(bala, path)["data-ticket"])
        change()
        post_all()
        assert socket.next()["type"] == "board"
    assert "Asha Rao" in Page(bala.get(path)).text


def test_a_players_page_hears_of_friends_their_names_and_invitations(asha, bala, watch):
    guest(asha, "Asha"), guest(bala, "Bala")
    changes = [
        lambda: asha.post(friend_link(bala)),
        lambda: asha.do("/api/me/name", username="Asha Rao"),
        lambda: asha.challenge(friend="Bala"),
        lambda: asha.do(f"/api/challenges/{asha.player.seats.get().challenge_id}/end"),
        lambda: asha.post("/friends/remove/", {"friend": "Bala"}),
    ]
    for change in changes:
        socket = watch(lambda: terms(bala, "/guide/")["data-ticket"])
        change()
        assert socket.next() == CHANGED


def test_a_private_deals_page_hears_of_its_close_but_not_of_its_link(asha, bala, watch):
    challenge = asha.challenge()
    ticket = lambda: terms(bala, challenge["deal"]["url"])["data-ticket"]  # noqa: E731
    assert challenge["code"] not in str(pages.signing.Signer(salt=pages.__name__).unsign_object(ticket()))
    socket = watch(ticket)
    asha.do(f"/api/challenges/{challenge['code']}/end")
    assert socket.next() == CHANGED


def test_a_change_between_drawing_and_watching_is_not_missed(watch):
    socket, ticket = watch(lambda: pages.ticket_for([])), pages.ticket_for(["early"])
    pubsub.publish("early")
    eventually(lambda: "early" in pubsub._heard)
    assert socket.ask({"type": "watch", "ticket": ticket}) == CHANGED


@pytest.mark.parametrize("ticket", ["", "a:b", "राम:राम", None])
def test_a_ticket_that_we_did_not_make_is_refused(asha, connect, ticket):
    assert connect(asha, "/ws/pages").ask({"type": "watch", "ticket": ticket})["code"] == "malformed"


def test_a_crowd_is_told_one_by_one_and_another_topic_does_not_wait_for_it(watch, monkeypatch):
    crowd = [watch(lambda: pages.ticket_for(["busy"])) for _ in range(5)]
    single, turns = watch(lambda: pages.ticket_for(["quiet"])), threading.Semaphore(0)
    monkeypatch.setattr(pages, "_rest", lambda: asyncio.to_thread(turns.acquire, timeout=PATIENCE))
    pubsub.publish("busy")
    eventually(lambda: any(not socket.is_silent() for socket in crowd))
    pubsub.publish("quiet")
    eventually(lambda: "quiet" in pubsub._heard)
    turns.release(2)
    assert single.next() == CHANGED
    assert sum(not socket.is_silent() for socket in crowd) == 2
    turns.release(4)
    assert [socket.next() for socket in crowd] == [CHANGED] * 5


def test_a_visitors_home_page_opens_no_socket(asha):
    assert terms(asha, "/")["data-ticket"] == ""
    assert not Page(asha.get("/guide/")).find("script", id="live")


@pytest.mark.parametrize("page", ["/", "/calendar/", "/boards/", "{deal}"])
def test_a_page_lasts_until_midnight_and_then_until_the_close(asha, bala, clock, page):
    path = page.format(deal=asha.start()["deal"]["url"])
    for hours_on, hours_left in ((0, 12), (12.5, 1.5), (15, 21)):
        clock.move_to(NOON + timedelta(hours=hours_on))
        assert round(int(terms(bala, path)["data-lasts-ms"]) / 3_600_000, 1) == hours_left


def test_a_challenges_pages_last_until_its_deadline(asha):
    challenge = asha.challenge(hours=1)
    for path in ("/", "/friends/", challenge["url"], challenge["deal"]["url"]):
        assert round(int(terms(asha, path)["data-lasts-ms"]) / 3_600_000) == 1


def test_the_calendars_button_for_today_is_ranked_even_after_midnight(asha):
    assert Page(asha.get("/calendar/")).find("button", **{"data-start-game": '{"suits": 1, "daily": "today"}'})


def test_a_struck_result_is_marked_wherever_its_player_sees_it(asha, bala):
    game = win(asha.start())
    guest(bala).post(friend_link(asha))
    challenge = asha.do("/api/challenges", game=game["id"])
    paths = ["/", "/me/", "/calendar/", game["deal"]["url"], challenge["url"]]
    for struck in (True, False):
        set_struck([game["id"]], struck)
        assert [path for path in paths if ("struck off" in Page(asha.get(path)).text.lower()) != struck] == []
        assert asha.fetch(f"/api/games/{game['id']}")["struck"] == struck
        assert ("Has played today" in Page(bala.get("/friends/")).text) != struck


def test_the_profile_dates_a_game_by_the_sites_day(asha, clock, settings):
    settings.TIME_ZONE = "Asia/Kolkata"
    clock.move_to(NOON + timedelta(hours=8, minutes=30))
    give_up(asha.start())
    assert Page(asha.get("/me/")).text.replace("\N{NO-BREAK SPACE}", " ").count("26 Dec 2026") == 1


@pytest.mark.parametrize("path", ["/", "/calendar/"])
def test_a_list_of_dailies_hears_of_the_players_result_and_of_those_that_pass_it(asha, bala, person, watch, path):
    game = asha.start()
    socket = watch(lambda: terms(asha, path)["data-ticket"])
    give_up(game)
    post_all()
    assert socket.next() == CHANGED

    socket = watch(lambda: terms(asha, path)["data-ticket"])
    win(person().start())
    post_all()
    assert socket.next() == CHANGED

    socket = watch(lambda: terms(asha, path)["data-ticket"])
    win(bala.start())
    post_all()
    update = socket.next()
    assert update["rank_text"] == "Rank 3 of 3"
    assert Page(asha.get(path)).find("span", **{"data-rank-on": update["name"]})
    assert socket.ask({"type": "ping"}) == PONG


def test_a_board_sends_no_second_update_until_the_page_has_shown_the_first(asha, watch):
    deal = asha.start()["deal"]
    socket = watch(lambda: terms(asha, deal["url"])["data-ticket"])
    add_crowd(deal["id"], [100])
    [(key, _)] = socket.next()["rows"]
    add_crowd(deal["id"], [101])
    watch(lambda: pages.ticket_for([]))
    assert socket.ask({"type": "ping"}) == PONG
    update = socket.ask({"type": "next", "name": "listing", "keys": [key]})
    assert (update["total"], len(update["rows"]), len(update["new_rows"])) == (2, 2, 1)


def test_a_page_whose_board_cannot_be_loaded_is_told_to_fetch_itself(asha, watch, monkeypatch):
    deal = asha.start()["deal"]
    socket = watch(lambda: terms(asha, deal["url"])["data-ticket"])
    monkeypatch.setattr(live, "updates_for", Mock(side_effect=OperationalError))
    add_crowd(deal["id"], [100])
    assert socket.next() == CHANGED


def test_a_friends_board_hears_of_a_friends_result_and_of_no_strangers(asha, bala, watch):
    game = asha.start()
    guest(bala).post(friend_link(asha))
    socket = watch(lambda: terms(bala, game["deal"]["url"] + "?friends=1")["data-ticket"])
    add_crowd(game["deal"]["id"], [100])
    watch(lambda: pages.ticket_for([]))
    assert socket.ask({"type": "ping"}) == PONG
    give_up(game)
    post_all()
    assert socket.next() == CHANGED


def test_a_notice_reaches_an_open_page_and_leaves_it(asha, bala, operator, watch, monkeypatch):
    monkeypatch.setattr(notices, "_posted", [])
    guest(asha)
    socket = watch(lambda: terms(asha, "/guide/")["data-ticket"])
    operator.post("/admin/site/notice/add/", {"text": "Down at one", "until_0": "2026-12-25", "until_1": "13:00"})
    assert socket.next() == CHANGED
    for reader in (asha, bala):
        assert round(int(terms(reader, "/guide/")["data-lasts-ms"]) / 3_600_000) == 1
        assert re.search(r'id="site-notices" data-region>\s*<p[^>]*>Down at one', reader.get("/guide/").text)

    socket = watch(lambda: terms(asha, "/guide/")["data-ticket"])
    operator.post(f"/admin/site/notice/{Notice.objects.get().pk}/delete/", {"post": "yes"})
    assert socket.next() == CHANGED
