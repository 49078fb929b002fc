"""The description names every route, and real requests and replies agree with it."""

import dataclasses
import json
import re
from datetime import timedelta
from unittest import mock
from urllib.parse import parse_qsl, urlsplit

import msgspec
import pytest
from django.test import Client
from django.utils import timezone
from jsonschema import Draft202012Validator, ValidationError

from spiderhub.api import openapi
from spiderhub.play import lessons, reviews
from spiderhub.players.deleting import delete_player
from tests.spiderhub.accounts.helpers import bot, program, registered
from tests.spiderhub.casual.helpers import casual_deal, log_of
from tests.spiderhub.matches.helpers import ask, beat, own
from tests.spiderhub.people import DEAL, Person, give_up, post_all, win
from tests.spiderhub.reminders.helpers import SUBSCRIPTION
from tests.spiderhub.test_access import ROUTES


class Description:
    """The served document, which here allows no field in a reply that it does not name."""

    def __init__(self):
        self.document = Client().get("/api/openapi.json").json()
        self.routes = {re.sub("{.*?}", "[^/]+", route.path): route for route in openapi.routes()}
        self.answered = set()
        for schema in self.document["components"]["schemas"].values():
            if "properties" in schema:
                schema["additionalProperties"] = False

    def validate(self, value, described):
        schema = described["content"]["application/json"]["schema"] | {"components": self.document["components"]}
        Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER).validate(value)

    def check(self, method, address, body, response, decoded):
        path, query = urlsplit(address)[2:4]
        route = next(route for pattern, route in self.routes.items() if re.fullmatch(pattern, path))
        described = self.document["paths"][route.path][method]
        if response.status_code != 200:
            self.validate(response.json(), refusal := self.document["components"]["responses"]["Refusal"])
            assert re.search(rf"{response.status_code}: [^;]*\b{response.json()['code']}\b", refusal["description"])
            return
        assert list(described["responses"]["200"]["content"]) == [response["Content-Type"].partition(";")[0]]
        if "json" in response["Content-Type"]:
            self.validate(response.json(), described["responses"]["200"])
        assert decoded <= {route.operation.body, *route.operation.query}, route.path
        assert set(dict(parse_qsl(query))) <= {each["name"] for each in described["parameters"]}, route.path
        if route.operation.body:
            assert route.operation.body in decoded
            self.validate(json.loads(json.dumps(body)), described["requestBody"])
        self.answered.add(route.path)


@pytest.fixture
def description(db, monkeypatch):
    """Checks every request that a `Person` makes to the API, with the types that its view decoded it by."""
    found = Description()

    def checking(method):
        def request(self, path, *args, **options):
            with (
                mock.patch("msgspec.json.decode", wraps=msgspec.json.decode) as bodies,
                mock.patch("msgspec.convert", wraps=msgspec.convert) as queries,
            ):
                response = getattr(Client, method)(self, path, *args, **options)
            shapes = [call.kwargs.get("type") for call in bodies.mock_calls] + [c.args[1] for c in queries.mock_calls]
            decoded = {each for each in shapes if dataclasses.is_dataclass(each) or hasattr(each, "__struct_fields__")}
            if re.match("/api/|/healthz|/readyz", path):
                found.check(method, path, args[0] if args else None, response, decoded)
            return response

        return request

    for method in ("get", "post"):
        monkeypatch.setattr(Person, method, checking(method), raising=False)
    return found


def test_every_route_is_described(description):
    served = {re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route) for route in ROUTES if route.startswith("/api/")}
    assert set(description.document["paths"]) == served | {"/healthz", "/readyz"}, "Make its view with `route`."
    assert all(route.summary for route in openapi.routes()), "Give its view a docstring."
    names = [each["operationId"] for methods in description.document["paths"].values() for each in methods.values()]
    assert len(set(names)) == len(names)


def test_a_docstrings_first_line_is_the_summary_and_the_rest_is_the_description(description):
    revoke = description.document["paths"]["/api/me/token/revoke"]["post"]
    assert revoke["summary"] == "Revoke the account's token"
    assert revoke["description"] == "The token stops working, and its sockets close."


def test_the_schemas_are_sound_and_refer_only_to_what_is_there(description):
    components, text = description.document["components"], json.dumps(description.document)
    for schema in components["schemas"].values():
        Draft202012Validator.check_schema(schema)
    for kind, name in (reference.split("/")[2:] for reference in re.findall(r'"\$ref": "(.*?)"', text)):
        assert name in components[kind]
    assert all(name.isalpha() for name in components["schemas"]), "Two types have one name."
    assert "\\\\Z" not in text


@pytest.mark.parametrize("change", [{"today": "soon"}, {"more": 1}, {"player": {"name": "no more"}}])
def test_a_reply_that_differs_from_its_description_is_noticed(description, asha, change):
    with pytest.raises(ValidationError):
        description.validate(
            asha.fetch("/api/me") | change, description.document["paths"]["/api/me"]["get"]["responses"]["200"]
        )


def play_alone(asha, bala, clock):
    asha.fetch("/api/dailies/today")
    game = asha.start()
    asha.fetch(f"/api/games/{game['id']}")
    asha.fetch(f"/api/games/{game['id']}/ghosts")
    asha.fetch("/api/me/games")
    give_up(game)
    other = win(bala.start())
    asha.fetch(f"/api/games/{game['id']}/compare/{other['id']}")
    shared = bala.do(f"/api/games/{other['id']}/share")["url"].split("/")[2]
    asha.fetch(f"/api/shares/{shared}"), asha.do(f"/api/shares/{shared}/play")
    asha.player.friends.add(bala.player)
    asha.fetch("/api/me/rivals"), asha.fetch(f"/api/games/{game['id']}")
    for path in (f"deals/{game['deal']['id']}/leaderboard?strict=1&from=1", "leaderboards/week/1?day=today"):
        assert asha.fetch(f"/api/{path}")["you"]
    clock.shift(timedelta(days=2))
    post_all()
    for _ in ("pending", "ready"):
        for part in ("", "/record", "/replay", "/review", "/lessons"):
            asha.fetch(f"/api/games/{game['id']}{part}")
        reviews.queue.work_on_next(), lessons.queue.work_on_next()
    assert asha.fetch(f"/api/games/{game['id']}/lessons")["lessons"]
    asha.fetch(f"/api/deals/{game['deal']['id']}/solution")
    casual = casual_deal(asha)
    asha.fetch("/api/casual/owner")
    asha.do("/api/casual/hints", deal=casual.pk, actions=[DEAL])
    asha.do("/api/casual/rescue", deal=casual.pk, actions=casual.line[:-1], line=True)
    asha.do("/api/casual/games", **log_of(casual, ended_at="2026-12-25T10:00:00Z"))
    asha.fetch(f"/api/me/games?before={asha.fetch('/api/me/games')['games'][0]['id']}")
    asha.fetch("/api/me/statistics")


def play_with_friends(asha, bala, clock):
    asha.player.friends.add(bala.player)
    path = f"/api/challenges/{asha.challenge(race=True, strict=True)['code']}"
    asha.do(f"{path}/invite", friend=bala.player.username)
    for action in ("decline", "reserve", "join", "leave"):
        bala.do(f"{path}/{action}")
    asha.do(f"{path}/bot", level=1)
    asha.do(f"{path}/end")
    code = asha.challenge(race=True)["code"]
    bala.do(f"/api/challenges/{code}/join")
    asha.do(f"/api/challenges/{code}/start")
    clock.shift(timedelta(seconds=5))
    game = win(asha.start(challenge=code))
    give_up(bala.start(challenge=code))
    asha.do(f"/api/challenges/{asha.do(f'/api/challenges/{code}/rematch')['code']}/end")
    asha.do(f"/api/challenges/{asha.challenge(seats=3)['code']}/close")
    delete_player(bala.player)
    assert asha.fetch(f"/api/challenges/{code}")["entries"][1]["former"]
    assert asha.fetch(f"/api/games/{game['id']}")["challenge"]


def play_matches(asha, rival, clock):
    match = beat(asha, rival, clock)
    assert own(asha, match)["rating_change"]
    assert asha.fetch("/api/ratings/1?bots=0&from=1")["you"]
    assert ask(asha, bot=1)["unrated"]


def hold_a_tournament(asha, guest, clock):
    terms = {"suits": 1, "rounds": 2, "minutes": 5, "starts_at": (timezone.now() + timedelta(hours=1)).isoformat()}
    path = f"/api/tournaments/{asha.do('/api/tournaments', title='Diwali', **terms)['code']}"
    entrant = guest.do(f"{path}/join", name="Mum")["table"][1]["entrant"]
    code = asha.do(f"{path}/start")["round"]
    clock.shift(timedelta(seconds=5))
    give_up(asha.start(challenge=code))
    asha.fetch(f"/api/challenges/{code}"), guest.do(f"{path}/leave"), asha.do(f"{path}/cut")
    asha.do(f"{path}/remove", entrant=entrant), asha.do(f"{path}/end")
    assert asha.fetch(path)["table"][0]["rounds"]


def run_a_club(asha, guest):
    club = asha.do("/api/clubs", name="The Raos", suits=1)
    path, rows = f"/api/clubs/{club['id']}", guest.do("/api/clubs/join", invite=club["invite"], name="Mum")["table"]
    asha.fetch(path), asha.get(f"{path}/table.csv"), asha.do(f"{path}/change", dropped=1), asha.do(f"{path}/renew")
    asha.do(f"{path}/hand-on", member=next(row["member"] for row in rows if row["you"]))
    guest.do(f"{path}/remove", member=club["owner"]), guest.do(f"{path}/leave")


def test_every_route_answers_as_it_is_described(description, asha, bala, person, clock):
    for path in ("/healthz", "/readyz", "/api/openapi.json", "/api/me", "/api/me/statistics"):
        asha.fetch(path)
    play_alone(asha, bala, clock)
    play_with_friends(asha, bala, clock)
    play_matches(asha, person(), clock)
    hold_a_tournament(asha, person(), clock)
    run_a_club(asha, person())
    give_up(asha.start(suits=2, daily="today"))
    clock.shift(timedelta(days=2))
    asha.do("/api/me/recap/seen", game=asha.fetch("/api/me/recap")["deals"][0]["game"])
    asha.do("/api/me/name", username="आशा")
    asha.do("/api/me/link")
    asha.fetch("/api/push/key"), asha.do("/api/me/push", **SUBSCRIPTION)
    asha.do("/api/reports", player="आशा", reason="A test")
    asha.fetch("/api/me")
    bot(person()).do("/api/me/token/revoke")
    assert description.answered == set(description.document["paths"])


def test_each_route_takes_the_credentials_that_it_names(description, asha, person):
    token = registered(asha).do("/api/me/token")["token"]
    known = {"code": asha.challenge()["code"], "game_id": asha.start()["id"]}
    for route in openapi.routes():
        path = re.sub("{(.*?)}", lambda name: known.get(name[1], "1"), route.path)
        security = description.document["paths"][route.path][route.method]["security"]

        def is_forbidden(asker, route=route, path=path):
            return (asker.send if route.method == "post" else asker.get)(path).json().get("code") == "forbidden"

        assert is_forbidden(person()) == all(each.keys() - {"csrf"} for each in security), route.path
        if path.startswith("/api/me/") and "token" not in path:
            assert is_forbidden(program(token)) == ({"token": []} not in security), route.path
