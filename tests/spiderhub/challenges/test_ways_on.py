"""A challenge's pages say what will happen before it does, and each of their buttons leads somewhere."""

from datetime import UTC, datetime, timedelta

import pytest

from spiderhub.challenges import seats
from tests.spiderhub.accounts.helpers import friend_link, guest
from tests.spiderhub.challenges.test_challenges import path
from tests.spiderhub.challenges.test_endings import played, text
from tests.spiderhub.challenges.test_page import Seen, enter, post
from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, act, give_up, refusal, win, winning_line


@pytest.fixture(autouse=True)
def _friends(asha, bala):
    guest(bala, "Bala").post(friend_link(guest(asha, "Asha")), follow=True)


def deadlines(page):
    """Each countdown's moment, and whether it is to the end of entry."""
    shown = [named for _, named in page.tags if "data-closes-at" in named]
    return [(datetime.fromtimestamp(int(named["data-closes-at"]), UTC), "data-entry" in named) for named in shown]


def test_a_host_can_ask_to_be_stopped_if_the_seeds_cards_have_closed(asha, bala, clock):
    seed = asha.fetch(path(played(asha, bala, clock)))["deal"]["seed"]
    assert refusal(asha.send("/api/challenges", suits=1, seed=seed, same_cards=True)) == (409, "cards_closed")
    assert not asha.challenge(seed=seed)["friendly"]
    assert asha.challenge(seed="mango", same_cards=True)["deal"]["seed"] == "mango"


def test_a_player_who_left_the_seed_unfinished_is_asked_before_it_becomes_their_entry(asha, bala):
    game = bala.start(suits=1, seed="mango")
    act(game, *winning_line(game)[:3])
    page = Seen(bala, challenge := asha.challenge(seed="mango", seats=2))
    assert "You left a game on these cards after 3 moves." in page.text
    assert ("Enter with that game" in page.text, "Play this deal" in page.text) == (True, False)
    assert page.starts == [{"challenge": challenge["code"]}, {"suits": 1}]
    assert enter(bala, challenge)["id"] == game["id"]


def test_a_player_who_only_looked_at_the_seed_is_not_asked(asha, bala):
    bala.start(suits=1, seed="mango")
    assert "Play this deal" in Seen(bala, asha.challenge(seed="mango")).text


def test_a_dailys_challenge_counts_down_to_midnight_but_for_a_game_in_play(asha, bala, clock):
    clock.move_to("2026-12-25 23:15Z")
    challenge = asha.challenge(game=win(asha.start())["id"], friend="Bala")
    midnight = datetime(2026, 12, 26, tzinfo=UTC)
    assert datetime.fromisoformat(challenge["entry_closes_at"]) == midnight
    for page in (Seen(asha, challenge), Seen(bala, challenge), Page(bala.get("/friends/"))):
        assert deadlines(page) == [(midnight, True)]
    act(enter(bala, challenge), DEAL)
    assert deadlines(Seen(bala, challenge)) == [(midnight + timedelta(hours=2), False)]


@pytest.mark.parametrize("race", [False, True])
@pytest.mark.parametrize("joined", [False, True])
def test_a_rematch_that_is_called_off_gives_back_the_rematch_button(asha, bala, clock, race, joined):
    challenge = played(asha, bala, clock, race=race)
    off = post(asha, challenge, "rematch")
    if joined:
        post(bala, challenge, "rematch")
    assert "A rematch is on!" in Seen(bala, challenge).text
    post(asha, off, "end")
    page = Seen(bala, challenge)
    assert ("rematch" in page.text, page.offers, bala.fetch(path(challenge))["rematch"]) == (False, ["rematch"], None)
    again = post(bala, challenge, "rematch")
    assert (again["open"], post(asha, challenge, "rematch")["code"]) == (True, again["code"])


def test_a_rematch_that_has_been_played_is_a_link_to_its_result(asha, bala, clock):
    challenge = played(asha, bala, clock)
    again = post(asha, challenge, "rematch")
    give_up(enter(asha, again)), give_up(enter(bala, again))
    page = Seen(bala, challenge)
    assert ("A rematch is on!" in page.text, again["url"] in page.links, page.offers) == (False, True, [])


def test_a_stranger_is_told_that_a_rematchs_free_seat_is_kept(asha, bala, person, clock):
    page = Seen(person(), post(asha, played(asha, bala, clock), "rematch"))
    assert ("kept for the players of the last game" in page.text, "Every seat is taken" in page.text) == (True, False)


def test_a_friend_who_declined_by_a_slip_can_undo_it(asha, bala):
    challenge = asha.challenge(friend="Bala")
    page = Page(bala.post("/friends/decline/", {"challenge": challenge["code"]}, follow=True))
    [undo] = page.find("button", name="restore")
    assert "Waiting for you" not in page.text
    for _ in range(2):
        page = Page(bala.post("/friends/decline/", {"restore": undo["value"]}, follow=True))
        assert ("Waiting for you" in page.text, page.find("button", name="restore")) == (True, [])
    assert "Bala Invited" in Seen(asha, challenge).text


def test_undoing_invites_nobody_who_was_not_invited(asha, bala):
    bala.post("/friends/decline/", {"restore": asha.challenge()["code"]})
    assert not bala.player.invitations.exists()


def test_the_host_can_ask_again_while_there_is_a_seat(asha, bala):
    post(bala, challenge := asha.challenge(friend="Bala"), "decline")
    assert Seen(asha, challenge).find("button", **{"data-friend": "Bala"})
    asha.do(path(challenge, "invite"), friend="Bala")
    assert "1 invitation" in text(bala)
    assert not Seen(asha, challenge).find("button", **{"data-friend": "Bala"})
    post(bala, challenge, "decline"), post(asha, challenge, "close")
    assert not Seen(asha, challenge).find("button", **{"data-friend": "Bala"})
    assert not Page(bala.get("/friends/")).find("button", name="restore")


def test_an_invitation_to_a_daily_that_the_friend_has_played_is_in_their_inbox(asha, bala):
    give_up(bala.start())
    challenge = asha.challenge(game=win(asha.start())["id"], friend="Bala")
    assert challenge["url"] in Page(bala.get("/friends/")).links


def test_an_open_result_can_be_sent_to_a_second_friend(asha, bala, person):
    game = win(asha.start())
    give_up(enter(bala, first := asha.challenge(game=game["id"], seats=2)))
    assert Seen(asha, first).find("button", **{"data-challenge": game["id"]})
    give_up(enter(friend := person(), second := asha.challenge(game=game["id"], seats=2)))
    assert [entry["game"] for entry in friend.fetch(path(second))["entries"] if entry["place"] == 1] == [game["id"]]


def test_home_shows_the_wait_for_a_race_and_then_its_result(asha, bala, clock):
    post(bala, race := asha.challenge(race=True), "join"), post(asha, race, "start")
    clock.shift(seats.COUNTDOWN)
    win(enter(asha, race))
    assert "Waiting for the others" in text(asha)
    give_up(enter(bala, race))
    assert ("You beat Bala" in text(asha), "Waiting for the others" in text(asha)) == (True, False)
    assert "Asha won" in text(bala)
