"""What each kind of reminder says, and that old news is not sent."""

from datetime import timedelta

import pytest

from spiderhub.play import starting
from spiderhub.play.models import Game
from tests.push_service import Device
from tests.spiderhub.accounts.helpers import MARKUP, ban, guest
from tests.spiderhub.people import DEAL, UNDO, act, give_up, post_all, win
from tests.spiderhub.reminders.helpers import choose, deliver
from tests.spiderhub.rivals.helpers import FAR, SHORT, befriend, play
from tests.spiderhub.tournaments import helpers as tournaments


def test_a_challenge_is_told_once_and_opens_its_page(phone, asha, bala, clock):
    code = bala.challenge(friend="Asha")["code"]
    deliver(clock)
    bala.do(f"/api/challenges/{code}/invite", friend="Asha")
    deliver(clock)
    [message] = phone.messages
    assert (message["title"], message["url"], message["lang"]) == ("Bala has challenged you", f"/c/{code}/", "en")


def test_an_invitation_names_whoever_sent_it_as_plain_text(phone, asha, bala, person, clock):
    code = person().challenge(race=True, seats=4)["code"]
    guest(bala, MARKUP).do(f"/api/challenges/{code}/join")
    bala.do(f"/api/challenges/{code}/invite", friend="Asha")
    deliver(clock)
    assert phone.titles == [f"{MARKUP} wants to race you"]


def test_each_browser_is_told_in_its_own_language_and_follows_the_switch(phone, service, asha, bala, clock):
    asha.post("/language/", {"language": "hi"})
    bala.challenge(friend="Asha")
    deliver(clock)
    asha.cookies["django_language"] = "en"
    asha.do("/api/me/push", **(other := Device(service)).subscription)
    bala.challenge(friend="Asha")
    deliver(clock)
    assert (phone.titles, other.titles) == (["Bala ने आपको चुनौती दी है"] * 2, ["Bala has challenged you"])


OLD_CHALLENGES = {
    "its page": lambda asha, bala, code: asha.get(f"/c/{code.upper()}/"),
    "its page in Hindi": lambda asha, bala, code: asha.get(f"/hi/c/{code}/", follow=True),
    "home": lambda asha, bala, code: asha.get("/"),
    "friends": lambda asha, bala, code: asha.get("/friends/"),
    "declined": lambda asha, bala, code: asha.do(f"/api/challenges/{code}/decline"),
    "started": lambda asha, bala, code: asha.start(challenge=code),
    "closed": lambda asha, bala, code: bala.do(f"/api/challenges/{code}/close"),
    "unfriended": lambda asha, bala, code: asha.post("/friends/remove/", {"friend": "Bala"}),
    "banned": lambda asha, bala, code: ban(bala.player),
    "deleted": lambda asha, bala, code: bala.post("/accounts/delete/", {"confirm": "on"}),
    "turned off": lambda asha, bala, code: choose(asha, challenges=None),
}


@pytest.mark.parametrize("what", OLD_CHALLENGES)
def test_a_challenge_that_is_seen_or_over_is_not_sent(phone, asha, bala, clock, what):
    OLD_CHALLENGES[what](asha, bala, bala.challenge(friend="Asha")["code"])
    deliver(clock)
    assert phone.messages == []


def test_another_page_or_another_players_visit_is_not_seeing_it(phone, asha, bala, clock):
    code = bala.challenge(friend="Asha")["code"]
    asha.get(f"/c/{asha.challenge()['code']}/"), asha.get("/privacy/"), bala.get(f"/c/{code}/"), bala.get("/friends/")
    deliver(clock)
    assert phone.titles == ["Bala has challenged you"]


@pytest.mark.parametrize(
    ("slower", "title"), [("Asha", "Bala beat you by 2 moves"), ("Bala", "You beat Bala by 2 moves")]
)
def test_whoever_finished_first_is_told_the_margin(phone, service, asha, bala, clock, slower, title):
    bala.do("/api/me/push", **(at_the_table := Device(service)).subscription)
    for each in (asha, bala):
        win(act(each.start(), *[DEAL, UNDO] * 2 * (each.player.username == slower)))
    deliver(clock)
    [message] = phone.messages
    assert message["title"] == title
    assert message["body"] == "Your tally: " + ("You 0, Bala 1" if slower == "Asha" else "You 1, Bala 0")
    assert title.partition(" by ")[0] in asha.get(message["url"]).text.replace('<bdi translate="no">Bala</bdi>', "Bala")
    assert at_the_table.messages == []


def test_nothing_is_told_of_a_friends_game_until_ones_own_has_ended(phone, asha, bala, clock):
    code = asha.challenge(seats=2, hours=1)["code"]
    play(asha, SHORT, resign=False, challenge=code)
    play(bala, FAR, challenge=code)
    deliver(clock)
    assert phone.messages == []
    clock.shift(timedelta(hours=1))
    bala.get(f"/c/{code}/")
    deliver(clock)
    assert [(each["title"], each["url"]) for each in phone.messages] == [("Bala beat you", f"/c/{code}/")]


@pytest.mark.parametrize("page", ["/api/games/{own}", "/games/{own}/compare/{theirs}/", "/friends/with/{bala}/"])
def test_a_result_that_is_seen_is_not_sent(phone, asha, bala, clock, page):
    own, theirs = play(asha, SHORT), play(bala, FAR)
    post_all()
    assert asha.get(page.format(own=own["id"], theirs=theirs["id"], bala=bala.player.profile_code)).status_code == 200
    deliver(clock)
    assert phone.messages == []


@pytest.mark.parametrize(
    ("page", "told"),
    [
        ("/deals/{deal}/?friends=1", []),
        ("/hi/boards/?friends=1", []),
        ("/boards/?friends=1&period=week", ["Bala beat you"]),
        ("/deals/{deal}/?friends=1&strict=1", ["Bala beat you"]),
    ],
)
def test_a_board_counts_as_seeing_a_result_if_it_lists_every_friends_game(phone, asha, bala, clock, page, told):
    own, _ = play(asha, SHORT), play(bala, FAR)
    post_all()
    assert asha.get(page.format(deal=own["deal"]["id"])).status_code == 200
    deliver(clock)
    assert phone.titles == told


def test_a_challenges_result_that_is_seen_on_its_deals_board_is_not_sent(phone, asha, bala, clock):
    code = asha.challenge(seats=2)["code"]
    own, _ = play(asha, SHORT, challenge=code), play(bala, FAR, challenge=code)
    post_all()
    assert "Bala" in asha.get(f"/deals/{own['deal']['id']}/").text
    deliver(clock)
    assert phone.messages == []


def test_a_draw_and_a_new_friends_old_games_are_no_news_but_their_latest_is(phone, asha, bala, person, clock):
    chitra, dev = guest(person(), "Chitra"), guest(person(), "Dev")
    give_up(asha.start()), give_up(bala.start()), win(chitra.start())
    deliver(clock, timedelta(hours=2))
    win(dev.start())
    befriend(asha, chitra), befriend(asha, dev)
    deliver(clock)
    assert phone.titles == ["Dev beat you"]


def test_a_round_calls_those_who_are_not_at_their_table(phone, service, asha, bala, clock):
    bala.do("/api/me/push", **(at_the_table := Device(service)).subscription)
    asha.do(tournaments.path(made := tournaments.hold(bala, name="Host"), "join"))
    code = tournaments.begin(bala, made, clock)
    starting.mark_shown(Game.objects.get(pk=bala.start(challenge=code)["id"]))
    deliver(clock)
    [message] = phone.messages
    assert (message["title"], message["body"]) == ("Round 1 is starting", "Diwali evening")
    assert message["url"] == asha.start(challenge=code)["url"]
    assert at_the_table.messages == []
