"""Who is offered the tutorial, and what becomes of their seat."""

import pytest

from spiderhub.clubs.models import Club
from tests.spiderhub.people import give_up, refusal
from tests.spiderhub.tournaments.helpers import hold

INVITATIONS = {
    "challenge": lambda host: host.challenge()["url"],
    "race": lambda host: host.challenge(race=True)["url"],
    "club": lambda host: (
        f"/clubs/join/{Club.objects.get(pk=host.do('/api/clubs', name='Weavers', suits=1)['id']).invite}/"
    ),
    "tournament": lambda host: hold(host, name="Host")["url"],
    "result": lambda host: host.do(f"/api/games/{give_up(host.start())['id']}/share")["url"],
}


@pytest.mark.parametrize("kind", INVITATIONS)
def test_an_invitation_offers_it_only_to_someone_with_no_game(asha, bala, kind):
    path = INVITATIONS[kind](asha)
    link = f'href="/learn/?next={path}"'
    assert link in bala.get(path).text
    bala.post("/friends/begin/")
    assert bala.player
    assert link in bala.get(path).text
    give_up(bala.start(suits=1, seed="first"))
    assert link not in bala.get(path).text


def test_a_reserved_seat_is_kept_with_no_game_until_its_player_comes_back(asha, bala, person):
    challenge = asha.challenge(seats=2)
    path = f"/api/challenges/{challenge['code']}"
    for _ in range(2):
        assert bala.do(f"{path}/reserve")["free_seats"] == 0
    assert not bala.player.games.exists()
    late = person()
    assert refusal(late.send(f"{path}/reserve")) == (409, "challenge_full")
    assert late.player is None
    assert bala.start(challenge=challenge["code"])["ranked"]


def test_a_reserved_seat_can_be_given_back_and_none_is_kept_once_it_has_closed(asha, bala):
    path = f"/api/challenges/{asha.challenge(seats=2)['code']}"
    bala.do(f"{path}/reserve")
    assert bala.do(f"{path}/leave")["free_seats"] == 1
    asha.do(f"{path}/end")
    assert refusal(bala.send(f"{path}/reserve")) == (409, "challenge_closed")


def test_the_page_is_for_search_engines_and_repeats_no_next_as_a_link(asha):
    assert "/learn/</loc>" in asha.get("/sitemap.xml").text
    page = asha.get("/learn/?next=https://other.invalid/").text
    assert "noindex" not in page
    assert 'href="https://other.invalid' not in page
    assert asha.player is None
