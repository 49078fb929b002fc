"""Every route and socket, asked by everyone, with the deal sealed and unsealed."""

import re
from datetime import timedelta

import pytest
from django.urls import URLResolver, get_resolver

from spiderhub.deals.models import Deal
from spiderhub.learn import views as tutorial
from spiderhub.play import reviews
from tests.spiderhub.accounts.helpers import bot
from tests.spiderhub.casual.helpers import casual_deal, log_of
from tests.spiderhub.people import DEAL, give_up, post_all, refusal, win

EVERYONE = {"owner", "friend", "former friend", "stranger", "visitor"}
OWNER, NOBODY = {"owner"}, set()

# Who is answered while the deal is sealed, and who once it is not. Anyone else gets a 403.
GETS = {
    "/api/games/<game_id>": (OWNER, OWNER),
    "/api/games/<game_id>/record": (NOBODY, EVERYONE),
    "/api/games/<game_id>/replay": (OWNER, EVERYONE),
    "/api/games/<game_id>/review": (NOBODY, EVERYONE),
    "/api/games/<game_id>/lessons": (OWNER, OWNER),
    "/api/games/<game_id>/ghosts": (OWNER, OWNER),
    "/api/games/<game_id>/compare/<other_id>": (OWNER, OWNER),
    "/api/deals/<deal_id>/solution": (NOBODY, EVERYONE),
    "/api/deals/<deal_id>/leaderboard": (EVERYONE, EVERYONE),
    "/api/challenges/<code>": (EVERYONE, EVERYONE),
    "/games/<game_id>/": (EVERYONE, EVERYONE),
    "/games/<game_id>/replay/": (OWNER, EVERYONE),
    "/games/<game_id>/review/": (OWNER, EVERYONE),
    "/games/<game_id>/compare/<other_id>/": (OWNER, OWNER),
    "/games/<game_id>/sender/": (OWNER, OWNER),
    "/deals/<deal_id>/": (EVERYONE, EVERYONE),
    "/deals/<deal_id>/solution/": (NOBODY, EVERYONE),
    "/c/<code>/": (EVERYONE, EVERYONE),
}
SOCKETS = {"/ws/games/<game_id>": OWNER, "/ws/deals/<deal_id>": EVERYONE, "/ws/challenges/<code>": EVERYONE}
PLAYING_ON = [{"game": "<game_id>", "at": 5}, {"deal": "<deal_id>", "at": 5}]
# These take a deal in their body, and know only casual ones.
CASUAL_POSTS = ["/api/casual/games", "/api/casual/hints", "/api/casual/rescue"]
CASUAL_GETS = ["/api/casual/deals", "/api/casual/owner"]


def all_routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from all_routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


ROUTES = [route for route in all_routes(get_resolver().url_patterns) if not route.startswith("/admin/")]
PLAIN = [route for route in ROUTES if "<" not in route]
POSTS = [route for route in ROUTES if route.startswith("/api/challenges/<code>/")]


def cards_in(text):
    """Any spade, but for the tutorial's own tables. Those are taken out only as they are made with no request."""
    [tables] = re.findall(r'<script id="config".*?</script>', tutorial.page())
    return re.findall(r"""["'][A2-9TJQK]S["']""", text.replace(tables, ""))


def test_the_table_has_every_route_that_names_a_game_a_deal_or_a_challenge():
    naming = {route for route in ROUTES if re.search("<(game_id|deal_id|code)>", route)}
    # pictures/test_pictures.py checks that a picture is the same whatever the deal.
    naming -= {route for route in naming if route.startswith("/pictures/")}
    # tournaments/test_access.py has a table of its own, as rivals/test_access.py has for tallies.
    naming -= {route for route in naming if route.startswith(("/t/", "/api/tournaments/"))}
    # So has shares/test_playing.py, for sharing a game and for what its link gives.
    assert naming == {*GETS, *POSTS, "/api/games/<game_id>/share", "/friends/add/<code>/"}
    assert {route for route in ROUTES if route.startswith("/api/casual/")} == {*CASUAL_POSTS, *CASUAL_GETS}


@pytest.mark.parametrize("unsealed", [False, True], ids=["sealed", "unsealed"])
@pytest.mark.parametrize("kind", ["daily", "private", "seeded"])
def test_everyone_gets_what_is_theirs_and_a_sealed_deal_gives_nothing_away(person, clock, connect, kind, unsealed):
    people = {name: person() for name in sorted(EVERYONE)}
    owner, friend, former = people["owner"], people["friend"], people["former friend"]
    for player in (friend, former, people["stranger"]):
        player.start(suits=2, seed="another deal")
    if kind == "private":
        challenge = owner.challenge(hours=24)
        game = win(owner.start(challenge=challenge["code"]))
    else:
        game = win(owner.start(suits=1, **({"daily": "today"} if kind == "daily" else {"seed": "shared"})))
        challenge = owner.do("/api/challenges", game=game["id"])
    owner.player.friends.add(friend.player, former.player)
    owner.post("/friends/remove/", {"friend": former.player.username})
    deal = Deal.objects.get(pk=game["deal"]["id"])

    # A seeded deal never closes. It opens to each player who has ended their own game.
    open_to = EVERYONE if unsealed else NOBODY
    if kind == "seeded":
        open_to = EVERYONE - {"visitor"} if unsealed else OWNER
        for name in open_to - OWNER:
            give_up(people[name].start(deal=deal.pk))
    elif unsealed:
        clock.shift(timedelta(hours=25))
    owner.get(f"/api/games/{game['id']}/review")
    reviews.queue.work_on_next()

    def filled(text):
        ids = {"game_id": game["id"], "other_id": game["id"], "deal_id": deal.pk}
        return re.sub("<(.*?)>", lambda name: ids.get(name[1], challenge["code"]), text)

    secrets = [deal.key, *([deal.seed] if deal.private else [])]
    for name, asker in people.items():
        received = []
        for route, allowed in GETS.items():
            response = asker.get(filled(route), follow=True)
            assert response.status_code == (200 if name in allowed[name in open_to] else 403), (name, route)
            received.append(response.content.decode())
        for route, allowed in SOCKETS.items():
            first = connect(asker, filled(route)).next()
            assert (first["type"] != "refused") == (name in allowed), (name, route)
            received.append(str(first))
        assert connect(asker, "/ws/pages").ask({"type": "watch", "ticket": deal.pk})["code"] == "malformed"
        for route in [*PLAIN, "/api/dailies/today", owner.player.profile_url]:
            response = asker.get(route)
            assert response.status_code < 500, (name, route)
            received.append(response.getvalue().decode(errors="replace"))
        for route in POSTS:
            if name != "owner" and not route.endswith(("join", "reserve")):
                assert asker.send(filled(route), friend="nobody").status_code in (403, 409), (name, route)
        for route in CASUAL_POSTS:
            assert refusal(asker.send(route, **log_of(deal, [DEAL]))) == (404, "not_found"), (name, route)
        offered = asker.fetch("/api/casual/deals?suits=1&count=2")["deals"]
        assert deal.cards not in [tuple(each["deck"]) for each in offered], name

        text = " ".join(received)
        assert [secret in text for secret in secrets] == [name in open_to] * len(secrets), name
        if name not in open_to and name != "owner":
            assert cards_in(text) == [], name
        for body in PLAYING_ON:
            response = asker.send(
                "/api/games", **{key: filled(value) if key != "at" else value for key, value in body.items()}
            )
            if name in open_to or (name == "owner" and "game" in body):
                assert (response.status_code, response.json().get("ranked")) == (200, False), (name, body)
            else:
                assert response.status_code == 403, (name, body)


def test_a_token_gets_what_its_player_would_from_the_api_and_is_a_visitor_to_the_pages(person):
    owner, stranger = bot(person(), "Owner"), bot(person(), "Stranger")
    challenge = owner.challenge()
    game = win(owner.start(challenge=challenge["code"]))
    names = {"game_id": game["id"], "other_id": game["id"], "deal_id": game["deal"]["id"], "code": challenge["code"]}
    for name, asker in (("owner", owner), ("stranger", stranger)):
        for route, (allowed, _) in GETS.items():
            response = asker.get(re.sub("<(.*?)>", lambda found: names[found[1]], route), follow=True)
            is_allowed = (name if route.startswith("/api/") else "visitor") in allowed
            assert response.status_code == (200 if is_allowed else 403), (name, route)


def test_a_casual_deal_is_open_to_everyone_and_no_door_to_it_is_ranked(person):
    people = {name: person() for name in sorted(EVERYONE)}
    owner = people["owner"]
    deal = casual_deal(owner)
    game = owner.do("/api/casual/games", **log_of(deal))["game"]
    for name, asker in people.items():
        for route, (_, allowed) in GETS.items():
            # site/test_compare.py has the games that may be compared.
            if "<other_id>" not in route and "<code>" not in route:
                response = asker.get(route.replace("<game_id>", game).replace("<deal_id>", deal.pk), follow=True)
                assert response.status_code == (200 if name in allowed else 403), (name, route)

    links = [{"seed": f"https://spider.example{path}"} for path in (f"/deals/{deal.pk}/", f"/games/{game}/")]
    for body in [{"deal": deal.pk}, {"deal": deal.pk, "at": 0}, {"game": game, "at": 0}, *links]:
        started = give_up(person().start(**body))
        assert (started["deal"]["id"], started["ranked"]) == (deal.pk, False), body
    for body in [{"game": game}, *links]:
        challenge = owner.do("/api/challenges", **body)
        assert (challenge["deal"]["casual"], challenge["friendly"]) == (False, False), body
    post_all()
    assert owner.fetch(f"/api/deals/{deal.pk}/leaderboard")["total"] == 0
