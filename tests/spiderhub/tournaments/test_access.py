"""Every route of a tournament, asked by everyone, while a round is being played."""

import re

from tests.spiderhub.matches.test_access import SEALED, assert_no_cards, everything
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import refusal
from tests.spiderhub.test_access import GETS, ROUTES
from tests.spiderhub.tournaments.helpers import begin, hold, path, play

WATCHING = ["/t/<code>/", "/t/<code>/screen/", "/api/tournaments/<code>"]
PLAYERS = {"host", "entrant", "left", "stranger"}
# Who is answered. Anyone else gets a 403. The host's come last, since they end the round.
POSTS = {
    "leave": PLAYERS,
    "join": {*PLAYERS, "visitor"},
    "remove": {"host"},
    "start": {"host"},
    "cut": {"host"},
    "end": {"host"},
}


def test_the_table_has_every_route():
    ours = {route for route in ROUTES if route.startswith(("/t/", "/api/tournaments/"))}
    assert ours == {*WATCHING, *(f"/api/tournaments/<code>/{verb}" for verb in POSTS)}


def test_anyone_watches_and_only_a_rounds_players_have_its_cards(
    asha, bala, chitra, person, tournament, clock, connect
):
    people = {"entrant": bala, "left": chitra, "stranger": person(), "visitor": person(), "host": asha}
    people["stranger"].start(suits=1, seed="another deal")
    chitra.do(path(tournament, "leave"))
    code = begin(asha, tournament, clock)
    game, challenge = play(asha, code, 15, resign=False), asha.fetch(f"/api/challenges/{code}")
    for name, asker in people.items():
        watched = {route: asker.get(route.replace("<code>", tournament["code"])) for route in WATCHING}
        assert {response.status_code for response in watched.values()} == {200}, name
        assert_no_cards(watched, challenge)
        assert bool(connect(asker, tournament["socket"]).reply()["game"]) == (name in ("host", "entrant")), name
        for verb in ("join", "start", "close", "invite", "rematch"):
            assert refusal(asker.send(f"/api/challenges/{code}/{verb}", friend="x")) == (403, "forbidden"), name
        if name != "host":
            responses = everything(asker, challenge, game["id"], GETS)
            assert_no_cards(responses, challenge)
            assert {responses[route].status_code for route in SEALED} == {403}, name
            for body in ({"challenge": code}, {"deal": challenge["deal"]["id"]}):
                assert asker.send("/api/games", **body).status_code == (200 if name == "entrant" else 403), name
    for verb, allowed in POSTS.items():
        for name, asker in people.items():
            assert asker.send(path(tournament, verb), entrant=tournament["table"][1]["entrant"]).status_code == (
                200 if name in allowed else 403
            ), (name, verb)


def test_every_page_is_in_hindi(asha, clock):
    made, words = hold(asha, title="दिवाली", name="आशा", rounds=1), set()

    def read(*urls):
        for url in (made["url"], f"{made['url']}screen/", *urls):
            response = asha.get(url, headers=HINDI)
            response.content = re.sub(r"<script.*?</script>|http://[\w/]+", "", response.text)
            words.update(Page(response).english_words)

    read("/tournaments/new/")
    code = begin(asha, made, clock)
    read(asha.start(challenge=code)["url"])
    play(asha, code, 1)
    read(f"/c/{code}/")
    assert words == set()
