"""Logging in from a guest who has played the same deal as the account."""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest

from spiderhub.play.models import Game
from tests.spiderhub.accounts.helpers import ban, change_password, log_in, name_of, registered, reset_password
from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, RESIGN, act, give_up, win, winning_line

MERGE = "/accounts/merge/"


@pytest.fixture
def clash(asha, bala):
    kept, won = give_up(registered(asha).start()), win(bala.start())
    return SimpleNamespace(
        guest=name_of(bala), kept=Game.objects.get(pk=kept["id"]), won=Game.objects.get(pk=won["id"])
    )


def state(game):
    game = Game.objects.get(pk=game.pk)
    return game.player.username, game.ranked


def test_an_untouched_game_gives_way_and_logging_in_is_one_step(asha, bala):
    registered(asha).start()
    game = win(bala.start())
    assert log_in(bala, ask="yes")["Location"] == "/"
    assert (name_of(bala), bala.board(game)["you"]["status"]) == ("Asha", "won")


def test_the_page_says_which_game_stays_before_it_merges(bala, clash):
    assert Page(bala.get("/accounts/login/")).find("input", name="ask")
    assert log_in(bala, ask="yes", next="/me/?a=b क")["Location"] == MERGE
    assert re.search("Counts 0 runs, 0 turned .{,40} Asha Becomes practice Won", Page(bala.get(MERGE)).text)
    assert (name_of(bala), state(clash.won)) == (clash.guest, (clash.guest, True))
    assert bala.post(MERGE)["Location"] == "/me/?a=b%20%E0%A4%95"
    assert (name_of(bala), state(clash.won), state(clash.kept)) == ("Asha", ("Asha", False), ("Asha", True))
    assert bala.post(MERGE)["Location"] == "/"


def test_a_player_may_go_on_without_merging(bala, clash):
    log_in(bala, ask="yes")
    bala.post(MERGE, {"merge": "no"})
    assert (name_of(bala), state(clash.won)) == ("Asha", (clash.guest, True))


@pytest.mark.parametrize("how", ["cancel", "wait", "password", "ban"])
def test_a_pending_login_ends(asha, bala, clash, clock, how):
    log_in(bala, ask="yes")
    {
        "cancel": lambda: bala.post(MERGE, {"merge": "cancel"}),
        "wait": lambda: clock.shift(timedelta(minutes=11)),
        "password": lambda: change_password(asha),
        "ban": lambda: ban(asha.player),
    }[how]()
    assert bala.post(MERGE)["Location"] == "/accounts/login/"
    assert (name_of(bala), state(clash.won)) == (clash.guest, (clash.guest, True))


def test_the_guests_other_browser_cannot_finish_the_login(bala, clash, person):
    (other := person()).post(bala.do("/api/me/link")["url"])
    log_in(bala, ask="yes")
    other.cookies["pending_login"] = bala.cookies["pending_login"].value
    other.post(MERGE)
    assert name_of(other) == clash.guest


def test_a_program_that_posts_the_form_is_logged_in_at_once(bala, clash):
    assert log_in(bala)["Location"] == "/"
    assert (name_of(bala), state(clash.won)) == ("Asha", ("Asha", False))


def test_a_reset_link_asks_too_even_of_a_guest_who_had_lost_their_session_cookie(bala, clash):
    del bala.cookies["sessionid"]
    assert reset_password(bala, clash.kept.player, ask="yes")["Location"] == MERGE
    assert "Your password has been changed" in Page(bala.get(MERGE)).text
    bala.post(MERGE)
    assert (name_of(bala), state(clash.won)) == ("Asha", ("Asha", False))


def test_two_games_that_got_equally_far_do_not_read_alike(asha, bala, clock):
    move = winning_line(game := registered(asha).start())[0]
    act(game, move, RESIGN)
    clock.shift(timedelta(minutes=90))
    act(bala.start(), move, DEAL, RESIGN)
    log_in(bala, ask="yes")
    kept, lost = re.search("Counts (.*) Asha Becomes practice (.*?:30)", Page(bala.get(MERGE)).text).groups()
    assert (kept.split(" · ")[-1], lost.split(" · ")[-1]) == ("25 December, 12:00", "25 December, 13:30")
    assert "1 move" in kept
