"""/friends/ and friend links."""

import pytest
import segno

from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from tests.spiderhub.accounts.helpers import MARKUP, friend_link, guest, queries
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import give_up, post_all, win


@pytest.fixture
def pair(asha, bala):
    guest(bala, "Bala").post(friend_link(guest(asha, "Asha")), follow=True)


def names_of_friends(person):
    return [friend.username for friend in person.player.friends.all()]


def test_a_visitor_becomes_a_guest_only_by_asking_for_a_link(asha):
    assert Page(asha.get("/friends/")).find("form", action="/friends/begin/")
    assert not Player.objects.exists()
    response = asha.post("/friends/begin/", follow=True)
    link = f"http://testserver/en{friend_link(asha)}"
    assert Page(response).find("input", value=link)
    assert segno.make_qr(link, error="m").svg_inline().rpartition(" d=")[2] in response.text


def test_an_address_too_long_for_a_qr_code_still_gives_a_page(asha, settings):
    settings.PUBLIC_URL = "http://" + "a" * 3000
    assert guest(asha).get("/friends/").status_code == 200


def test_opening_a_friend_link_changes_nothing_and_previews_well(asha, bala, person):
    link = friend_link(guest(asha, "Asha"))
    for opener in (guest(bala), person()):
        assert Page(opener.get(link)).find("meta", property="og:title", content="Be friends with Asha")
    assert (Player.objects.count(), names_of_friends(asha)) == (2, [])


def test_a_visitor_who_accepts_is_a_friend_on_both_sides_however_often(asha, bala):
    link = friend_link(guest(asha, "Asha"))
    assert "You and Asha are now friends" in Page(bala.post(link, follow=True)).text
    bala.post(link)
    assert (names_of_friends(asha), names_of_friends(bala)) == ([bala.player.username], ["Asha"])
    assert "already friends" in Page(bala.get(link)).text


def test_ones_own_link_makes_no_friend(asha):
    link = friend_link(guest(asha))
    assert "your own friend link" in Page(asha.get(link)).text
    assert (asha.post(link).status_code, names_of_friends(asha)) == (400, [])


def test_a_full_list_is_explained_and_leaves_no_guest_behind(asha, pair, person, monkeypatch):
    monkeypatch.setattr(friends, "MAX_FRIENDS", 1)
    assert "at most 1 friends" in Page(person().post(friend_link(asha))).text
    assert Player.objects.count() == 2


def test_a_renewed_link_ends_the_old_one_and_keeps_the_friends(asha, pair, person):
    old = friend_link(asha)
    asha.post("/friends/renew/")
    assert (person().post(old).status_code, person().get(friend_link(asha)).status_code) == (404, 200)
    assert names_of_friends(asha) == ["Bala"]


@pytest.mark.parametrize("code", ["nothing", "%00", "x" * 500, "राम"], ids=len)
def test_an_unknown_link_explains_itself(asha, code):
    response = asha.get(f"/friends/add/{code}/")
    assert (response.status_code, "send it again" in Page(response).text) == (404, True)


def test_either_side_ends_a_friendship(asha, bala, pair):
    assert "no longer friends" in Page(asha.post("/friends/remove/", {"friend": "bala"}, follow=True)).text
    assert names_of_friends(asha) == names_of_friends(bala) == []


@pytest.mark.parametrize("name", ["Asha", "", "a\0"], ids=ascii)
def test_removing_someone_who_is_no_friend_changes_nothing(asha, pair, name):
    assert "No friend of yours" in Page(asha.post("/friends/remove/", {"friend": name}, follow=True)).text
    assert names_of_friends(asha) == ["Bala"]


@pytest.mark.parametrize("action", ["renew", "remove", "decline"])
def test_a_change_takes_a_post_from_a_player(asha, action):
    assert (asha.post(f"/friends/{action}/").status_code, asha.get(f"/friends/{action}/").status_code) == (403, 405)


def test_a_direct_challenge_waits_in_the_inbox_until_it_is_declined(asha, bala, pair):
    challenge = asha.challenge(friend="Bala")
    assert "Asha ’s challenge" in Page(bala.get("/friends/")).text
    for code in ("a\0", challenge["code"]):
        assert challenge["url"] in Page(bala.get("/friends/")).links
        bala.post("/friends/decline/", {"challenge": code})
    assert challenge["url"] not in Page(bala.get("/friends/")).links
    assert challenge["url"] in Page(asha.get("/friends/")).links


def test_a_name_stays_text(asha, bala):
    link = friend_link(guest(asha, MARKUP))
    pages = [bala.get(link), bala.post(link, follow=True), asha.get("/accounts/"), asha.get("/accounts/login/")]
    asha.challenge(friend=bala.player.username)
    for page in map(Page, [*pages, bala.get("/friends/"), bala.get(link)]):
        assert MARKUP in page.text
        assert not page.find("img", src="x")


def test_the_queries_do_not_grow_with_friends_results_or_challenges(asha, bala, pair, person):
    post_all()
    before = queries(asha, "/friends/")
    for _ in range(4):
        (friend := person()).post(friend_link(asha))
        give_up(friend.start())
        friend.challenge(friend="Asha")
    post_all()
    assert queries(asha, "/friends/") == before == 9


def test_the_pages_are_wholly_in_hindi(asha, bala, person):
    link = friend_link(guest(asha, "राहुल"))
    guest(bala, "प्रिया").post(link, follow=True)
    win(bala.start())
    bala.challenge(friend="राहुल")
    for who, path in ((asha, "/friends/"), (person(), "/friends/"), (person(), link), (bala, "/friends/add/x/")):
        assert Page(who.get(path, headers=HINDI)).english_words == set(), path
