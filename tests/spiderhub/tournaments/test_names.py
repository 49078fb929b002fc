"""Nothing about a round ties the name that a player goes by there to their own."""

import json

import pytest

from spiderhub.players import leaving
from spiderhub.tournaments.models import Tournament
from tests.spiderhub.accounts.helpers import registered
from tests.spiderhub.matches.test_access import everything
from tests.spiderhub.pages import Page
from tests.spiderhub.test_access import GETS
from tests.spiderhub.tournaments.helpers import begin, path, play

OWN_NAME = "Balakrishnan"


@pytest.fixture
def played(asha, bala, chitra, tournament, clock):
    """A finished round, and Bala's game in it. He has an account, and Asha is his friend."""
    registered(bala, OWN_NAME).player.friends.add(asha.player)
    code = begin(asha, tournament, clock)
    games = [play(each, code, actions) for each, actions in [(bala, 30), (asha, 15), (chitra, 1)]]
    return asha.fetch(f"/api/challenges/{code}"), games[0]


@pytest.mark.parametrize("then", ["nothing", "removed", "deleted"])
def test_no_page_route_or_socket_shows_an_entrants_own_name(asha, bala, chitra, tournament, played, connect, then):
    challenge, game = played
    if then == "removed":
        asha.do(path(tournament, "remove"), entrant=tournament["table"][1]["entrant"])
    elif then == "deleted":
        Tournament.objects.all().delete()
    deal = challenge["deal"]
    board = f"/api/deals/{deal['id']}/leaderboard"
    texts = {route: reply.text for route, reply in everything(chitra, challenge, game["id"], GETS).items()}
    texts |= {url: chitra.get(url).text for url in (deal["url"], board, f"/report/?game={game['id']}")}
    for socket in (f"/ws/deals/{deal['id']}", challenge["socket"], f"{challenge['socket']}?view=table"):
        texts[socket] = json.dumps(connect(chitra, socket).reply())
    assert [where for where, text in texts.items() if OWN_NAME in text or bala.player.profile_url in text] == []
    assert chitra.fetch(board)["entries"][0]["name"] == ("Bala" if then == "nothing" else "a former player")


def test_neither_a_friends_filter_nor_a_profile_picks_out_an_entrant(asha, bala, played):
    challenge, game = played
    friends = asha.fetch(f"/api/deals/{challenge['deal']['id']}/leaderboard?friends=1")
    assert [entry["name"] for entry in friends["entries"]] == ["Asha"]
    links = Page(asha.get(bala.player.profile_url)).links
    assert [link for link in links if game["id"] in link or challenge["deal"]["id"] in link] == []


@pytest.mark.parametrize("tournament_stays", [True, False])
def test_an_entrants_own_name_shows_at_no_step_of_their_deletion(bala, chitra, played, tournament_stays):
    challenge, game = played
    if not tournament_stays:
        Tournament.objects.all().delete()
    leaving.mark(player := bala.player, heir=None)
    urls = [challenge["url"], f"/api/challenges/{challenge['code']}", f"/report/?game={game['id']}"]
    while leaving.step(player.pk):
        assert [url for url in urls if OWN_NAME in chitra.get(url).text] == []
    assert chitra.fetch(urls[1])["entries"][0]["name"] == "a former player"


def test_a_result_names_no_opponent_and_no_page_calls_a_round_a_challenge(bala, played):
    challenge, game = played
    assert bala.fetch(f"/api/games/{game['id']}")["challenge"]["opponents"] == []
    Tournament.objects.all().delete()
    for url in (game["url"], challenge["url"], challenge["deal"]["url"]):
        text = Page(bala.get(url)).text
        assert [word for word in ("Challenge deal", "Challenge page", "this challenge", " race") if word in text] == []
