"""Making a friend of whoever sent a link."""

import pytest

from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.players import deleting, merging
from tests.spiderhub.accounts.helpers import ban, guest, registered
from tests.spiderhub.people import give_up, refusal
from tests.spiderhub.shares.helpers import befriend, code_of, meeras_link, play_through, shared

OFFER, TOLD, BADGE = "as a friend</span>", "played through your link", "1 new friend"


@pytest.fixture(params=["result", "challenge"])
def link(request, asha):
    """Meera's."""
    return meeras_link(asha) if request.param == "result" else guest(asha, "Meera").challenge(seats=200)["url"]


def start(person, link):
    return play_through(person, link) if link.startswith("/s/") else person.start(challenge=link.split("/")[2])


def is_offered(person, game):
    return OFFER in person.get(f"/games/{game['id']}/sender/").text


def names(person):
    return sorted(person.player.friends.values_list("username", flat=True))


def test_whoever_has_played_can_befriend_the_sender_and_nobody_else(asha, bala, person, link):
    other = guest(person(), "Chitra")
    befriend(guest(bala, "Bala"), link)
    game = start(bala, link)
    befriend(bala, link)
    assert (names(bala), is_offered(bala, game)) == ([], False)
    give_up(game), give_up(start(other, link))
    assert (is_offered(bala, game), 'id="result-sender"' in bala.get(game["url"]).text) == (True, True)
    assert OFFER in bala.get(link).text
    for each in (bala, bala, other):
        assert "are now friends" in befriend(each, link).text
    assert (names(asha), names(bala), is_offered(bala, game)) == (["Bala", "Chitra"], ["Meera"], False)


def test_the_sender_is_told_once_and_not_by_a_page_that_only_refreshes_itself(asha, bala, link):
    give_up(start(bala, link))
    befriend(bala, link)
    refreshed = asha.get("/friends/", headers={"X-Live-Refresh": "1"}).text
    assert (BADGE in asha.get("/").text, BADGE in refreshed, TOLD in refreshed) == (True, True, False)
    first, second = asha.get("/friends/").text, asha.get("/friends/").text
    assert (TOLD in first, BADGE in first, TOLD in second, BADGE in asha.get("/").text) == (True, False, False, False)


def test_someone_whom_the_sender_removed_cannot_come_back_by_any_such_link(asha, bala, link):
    game = give_up(start(guest(bala, "Bala"), link))
    befriend(bala, link)
    asha.post("/friends/remove/", {"friend": "Bala"})
    newer = shared(asha, give_up(asha.start(suits=1, seed="tomorrow")))
    own = give_up(play_through(bala, newer))
    for each in (link, newer):
        assert "can’t become friends" in befriend(bala, each).text
    assert (names(asha), is_offered(bala, game)) == ([], False)
    befriend(asha, shared(bala, own))
    assert names(asha) == ["Bala"]


def test_someone_who_left_by_their_own_choice_can_come_back(asha, bala, link):
    give_up(start(bala, link))
    befriend(bala, link)
    bala.post("/friends/remove/", {"friend": "Meera"})
    assert BADGE not in asha.get("/").text
    befriend(bala, link)
    assert names(bala) == ["Meera"]


def test_a_small_challenge_does_not_undo_the_end_of_its_friendships(asha, bala):
    link = guest(asha, "Meera").challenge(seats=4)["url"]
    give_up(start(guest(bala, "Bala"), link))
    asha.player.friends.clear()
    befriend(bala, link)
    assert names(asha) == []


def test_a_shared_result_seats_nobody_who_was_removed_where_a_seat_makes_friends(asha, bala):
    guest(asha).player.friends.add(guest(bala, "Bala").player)
    asha.post("/friends/remove/", {"friend": "Bala"})
    url = shared(asha, give_up(asha.start(challenge=asha.challenge(seats=4)["code"])))
    assert refusal(bala.send(f"/api/shares/{code_of(url)}/play")) == (409, "challenge_closed")
    assert names(asha) == []


def test_the_news_and_a_removal_follow_both_players_through_merges(asha, bala, person):
    link, removed = meeras_link(asha), guest(person(), "Removed")
    for each in (guest(bala, "Guest"), removed):
        give_up(play_through(each, link))
        befriend(each, link)
    asha.post("/friends/remove/", {"friend": "Removed"})
    heirs = [registered(person(), name) for name in ("Asha", "Bala", "Chitra")]
    for heir, each in zip(heirs, (asha, bala, removed), strict=True):
        merging.merge(heir.player, each.player)
    befriend(heirs[2], link)
    assert names(heirs[0]) == ["Bala"]
    assert f"Bala</bdi> {TOLD}" in heirs[0].get("/friends/").text


@pytest.mark.parametrize("why", ["own", "banned", "leaving", "bot", "full"])
def test_some_cannot_be_friends(asha, bala, link, monkeypatch, why):
    asker = asha if why == "own" else bala
    game = give_up(start(asker, link))
    {
        "own": lambda: None,
        "banned": lambda: ban(asha.player),
        "leaving": lambda: deleting.begin_deleting(asha.player),
        "bot": lambda: Player.objects.filter(pk=asha.player.pk).update(is_bot=True),
        "full": lambda: monkeypatch.setattr(friends, "MAX_FRIENDS", 0),
    }[why]()
    assert is_offered(asker, game) == (why == "full")
    assert ("at most 0 friends" if why == "full" else "can’t become friends") in befriend(asker, link).text
    assert names(asker) == []
