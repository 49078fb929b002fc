"""Nobody has a match's cards before its start, nor an outsider while it is open. A bot's game is sealed too."""

import re

import pytest

from spiderhub.deals.models import Deal
from spiderhub.play.models import Game
from tests.spiderhub.matches.helpers import COUNTDOWN, ask, let_bots_play, play
from tests.spiderhub.people import refusal
from tests.spiderhub.test_access import GETS, PLAIN, cards_in

SEALED = [route for route, (while_sealed, _) in GETS.items() if "visitor" not in while_sealed]


def everything(asker, match, game_id, routes):
    """Each route's response, by route."""
    names = {"game_id": game_id, "other_id": game_id, "deal_id": match["deal"]["id"], "code": match["code"]}
    return {route: asker.get(re.sub("<(.*?)>", lambda name: names[name[1]], route), follow=True) for route in routes}


def assert_no_cards(responses, match):
    deal = Deal.objects.get(pk=match["deal"]["id"])
    text = " ".join(response.getvalue().decode(errors="replace") for response in responses.values())
    assert (cards_in(text), deal.key in text, deal.seed in text) == ([], False, False)


@pytest.mark.parametrize("stage", ["lobby", "countdown"])
def test_no_route_gives_a_player_the_cards_before_the_start(asha, clock, monkeypatch, stage):
    monkeypatch.setattr("spiderhub.matches.pairing.COUNTDOWN", 1000 * COUNTDOWN)
    match = ask(asha, bot=1) if stage == "countdown" else ask(asha)
    let_bots_play(monkeypatch, None)
    for game_id in Game.objects.values_list("pk", flat=True) or ["none"]:
        assert_no_cards(everything(asha, match, game_id, [*GETS, *PLAIN]), match)
        assert asha.send("/api/games", game=game_id, at=0).status_code in (403, 404, 409)
    assert refusal(asha.send("/api/games", deal=match["deal"]["id"], at=0)) == (403, "sealed")
    if stage == "lobby":
        assert refusal(asha.send("/api/games", deal=match["deal"]["id"])) == (403, "sealed")
        assert refusal(asha.send("/api/games", challenge=match["code"])) == (409, "not_started")


def test_an_outsider_gets_no_seat_and_no_deal_and_nobody_gets_the_bots_game(asha, bala, clock, connect, monkeypatch):
    match = ask(asha, bot=1)
    clock.shift(COUNTDOWN)
    own = play(asha, match, 15, resign=False)["id"]
    let_bots_play(monkeypatch, None)
    bala.start(suits=1, seed="another deal")
    bots = Game.objects.get(player__house_level=1).pk
    for asker, game_id in [(bala, own), (bala, bots), (asha, bots)]:
        responses = everything(asker, match, game_id, GETS)
        assert_no_cards(responses, match)
        assert {responses[route].status_code for route in SEALED} == {403}
        assert connect(asker, f"/ws/games/{game_id}").next()["type"] == "refused"
        assert asker.send("/api/games", game=game_id, at=1).status_code == 403
    for body in [{"challenge": match["code"]}, {"deal": match["deal"]["id"]}, {"seed": match["url"]}]:
        assert bala.send("/api/games", **body).status_code == 403
    assert refusal(bala.send("/api/challenges", seed=match["deal"]["url"])) == (403, "sealed")
    assert refusal(asha.send("/api/challenges", game=own)) == (403, "sealed")
