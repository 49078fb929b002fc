"""The list of rivals on Friends, and a pair's page."""

from datetime import timedelta

import pytest

from spiderhub.accounts.models import Player
from spiderhub.play.models import Game
from spiderhub.rivals import views
from spiderhub.site import friends
from tests.spiderhub.accounts.helpers import MARKUP, ban, bot, guest
from tests.spiderhub.matches import helpers as matches
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import DEAL, UNDO, act, win
from tests.spiderhub.rivals.helpers import FAR, SHORT, befriend, play

pytestmark = pytest.mark.usefixtures("pair")

DAY = timedelta(days=1)


def page_with(other):
    return f"/friends/with/{other.player.profile_code}/"


def following(page, path):
    return [path + link["href"] for link in page.find("a", rel="next")]


def test_friends_keeps_the_tally_overnight_and_says_who_has_played_today(asha, bala, person, clock):
    befriend(guest(person(), "Chitra"), asha)
    for _ in range(2):
        clock.shift(DAY), play(asha, SHORT), play(bala, FAR)
    text = Page(asha.get("/friends/")).text
    assert "Bala Has played today You lost the last 2 0–2 You 0, Bala 2 C Chitra No game together yet" in text
    clock.shift(DAY), play(asha, SHORT, resign=False)
    page = Page(bala.get("/friends/"))
    assert "Asha You won the last 2 2–0" in page.text
    assert bala.fetch("/api/me/rivals")["rivals"][0]["url"] == page_with(asha)
    assert page_with(asha) in page.links


def test_friends_is_paged(asha, bala, person, monkeypatch):
    monkeypatch.setattr(friends, "RIVALS_A_PAGE", 1)
    befriend(chitra := guest(person(), "Chitra"), asha)
    first = Page(asha.get("/friends/"))
    second = Page(asha.get(*following(first, "/friends/")))
    listed = [[link for link in page.links if "/with/" in link] for page in (first, second)]
    assert listed == [[page_with(chitra)], [page_with(bala)]]
    assert (following(second, ""), asha.get("/friends/?after=x").status_code) == ([], 400)


def test_a_pairs_page_says_who_won_each_meeting_and_leads_to_its_comparison(asha, bala, clock, monkeypatch):
    monkeypatch.setattr(views, "MEETINGS_A_PAGE", 2)
    own, theirs = win(asha.start()), play(bala, FAR)
    clock.shift(1), matches.beat(bala, asha, clock), clock.shift(1)
    code = asha.challenge()["code"]
    play(asha, SHORT, challenge=code), play(bala, SHORT, challenge=code)
    first = Page(asha.get(page_with(bala)))
    assert "You 1 Bala 1 1 draw" in first.text
    assert first.text.index("A draw Challenge") < first.text.index("Bala won Match")
    last = Page(asha.get(*following(first, page_with(bala))))
    won, lost = (Game.objects.get(pk=game["id"]) for game in (own, theirs))
    assert "You won Daily of 25" in last.text
    assert f"You Won in {won.moves} moves Bala 0 runs, {lost.turned} turned" in last.text
    assert (f"/games/{won.pk}/compare/{lost.pk}/" in last.links, following(last, "")) == (True, [])
    assert f"/games/{lost.pk}/compare/{won.pk}/" in Page(bala.get(page_with(asha) + following(first, "")[0])).links


def test_a_race_that_the_longer_game_won_says_why(asha, bala, clock):
    code = asha.challenge(race=True)["code"]
    bala.do(f"/api/challenges/{code}/join"), asha.do(f"/api/challenges/{code}/start"), clock.shift(5)
    win(act(asha.start(challenge=code), DEAL, UNDO)), clock.shift(60), win(bala.start(challenge=code))
    assert "Asha won by time Race" in Page(bala.get(page_with(asha))).text


def test_a_pairs_page_ends_the_friendship(asha, bala):
    [friend] = Page(asha.get(page_with(bala))).find("input", type="hidden", name="friend")
    asha.post("/friends/remove/", {"friend": friend["value"]})
    assert (asha.get(page_with(bala)).status_code, bala.get(page_with(asha)).status_code) == (404, 404)


def test_a_banned_friend_has_no_page_and_nor_has_a_made_up_address(asha, bala):
    address = page_with(bala)
    ban(bala.player)
    for path in (address, page_with(asha), "/friends/with/x/", "/friends/with/%00/"):
        assert asha.get(path).status_code == 404
    assert "Bala" not in Page(asha.get("/friends/")).text


def test_a_bot_account_is_listed_so_that_it_can_be_challenged_or_removed(asha, person):
    bot(owner := person()), befriend(owner, asha)
    assert page_with(owner) in Page(asha.get("/friends/")).links
    assert "count in no tally" in Page(asha.get(page_with(owner))).text


def test_a_name_stays_text_and_the_pages_are_wholly_in_hindi(asha, bala, clock):
    for _ in range(2):
        clock.shift(DAY), play(asha, SHORT), play(bala, FAR)
    for path in ("/friends/", page_with(bala)):
        Player.objects.filter(pk=bala.player.pk).update(username=MARKUP)
        page = Page(asha.get(path))
        assert (MARKUP in page.text, page.find("img", src="x")) == (True, [])
        Player.objects.filter(pk=bala.player.pk).update(username="प्रिया")
        assert Page(asha.get(path, headers=HINDI)).english_words == set()
