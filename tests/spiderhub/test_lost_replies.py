"""Every POST is sent, loses its reply, and is sent again. A new route that takes a POST needs a row in `POSTS`."""

import re
from datetime import timedelta
from unittest import mock

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session

from spiderhub.accounts import sign_in_links
from spiderhub.accounts.models import IdempotencyRecord, NewGuest, Player, SignInLink
from spiderhub.clubs.models import Club, Member
from spiderhub.players.views import resets
from spiderhub.tournaments.models import Entrant
from tests.spiderhub.accounts.helpers import NEW_PASSWORD, PASSWORD, friend_link, guest, log_in, name_of, registered
from tests.spiderhub.accounts.lost_replies import browser, dropped, killed, post
from tests.spiderhub.casual.helpers import casual_deal, log_of
from tests.spiderhub.people import DEAL, give_up, post_all
from tests.spiderhub.reminders.helpers import SUBSCRIPTION
from tests.spiderhub.shares.helpers import code_of, shared
from tests.spiderhub.test_access import ROUTES
from tests.spiderhub.tournaments.helpers import begin, hold, path

CLUB = {"name": "Spiders", "suits": 1}
NEW_PASSWORDS = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


class Scene:
    """What a request needs before it. `me` stays a visitor for as long as the route allows."""

    def __init__(self, me, other, clock):
        self.me, self.other, self.clock = me, registered(other, "Bala", email="bala@example.org"), clock

    def player(self, route, **body):
        guest(self.me)
        return route, body

    def account(self, route, **body):
        if not self.me.player or self.me.player.is_guest:
            registered(self.me)
        return route, body

    def friends(self):
        guest(self.me).player.friends.add(self.other.player)
        return self

    def my_race(self, verb, **body):
        code = self.me.challenge(race=True, seats=4)["code"]
        if verb not in ("invite", "end"):
            self.other.do(f"/api/challenges/{code}/join")
        return f"/api/challenges/{code}/{verb}", body

    def their_race(self, verb):
        code = self.other.challenge(race=True, seats=2)["code"]
        if verb == "leave":
            self.me.do(f"/api/challenges/{code}/join")
        return f"/api/challenges/{code}/{verb}", {}

    def invitation(self):
        return self.friends().other.challenge(friend=self.me.player.username)["code"]

    def rematch(self):
        code = self.me.challenge(seats=2)["code"]
        for each in (self.me, self.other):
            give_up(each.start(challenge=code))
        return f"/api/challenges/{code}/rematch", {}

    def my_tournament(self, verb):
        self.other.do(path(made := hold(self.me), "join"))
        if verb == "cut":
            begin(self.me, made, self.clock)
        return path(made, verb), {"entrant": Entrant.objects.get(player=self.other.player).pk}

    def my_club(self, verb, **body):
        club = Club.objects.get(pk=self.me.do("/api/clubs", **CLUB)["id"])
        self.other.do("/api/clubs/join", invite=club.invite)
        return f"/api/clubs/{club.pk}/{verb}", body or {"member": Member.objects.get(player=self.other.player).pk}

    def their_club(self):
        return "/api/clubs/join", {"invite": Club.objects.get(pk=self.other.do("/api/clubs", **CLUB)["id"]).invite}

    def with_token(self, route):
        self.account(route)
        self.me.do("/api/me/token")
        return route, {}

    def as_guest(self, route, **body):
        self.me.post("/accounts/logout/")
        give_up(self.me.start())
        return route, body

    def merge(self):
        self.as_guest("")
        give_up(self.other.start())
        return log_in(self.me, "Bala", ask="1")["Location"], {}

    def recap(self):
        game = give_up(self.me.start())
        self.clock.shift(timedelta(days=1))
        return "/api/me/recap/seen", {"game": game["id"]}

    def their_result(self):
        return code_of(shared(self.other, give_up(self.other.start())))

    def sender(self):
        give_up(self.me.do(f"/api/shares/{(code := self.their_result())}/play"))
        return "/friends/sender/", {"share": code}

    def subscribed(self):
        guest(self.me).do("/api/me/push", **SUBSCRIPTION)
        return "/accounts/reminders/off/", {}

    def link(self):
        return sign_in_links.make(self.other.player)


POSTS = {
    "/api/games": lambda s: ("/api/games", {"suits": 1}),
    "/api/casual/games": lambda s: ("/api/casual/games", log_of(casual_deal(s.me))),
    "/api/casual/rescue": lambda s: (
        "/api/casual/rescue",
        {"deal": (deal := casual_deal(s.me)).pk, "actions": deal.line},
    ),
    "/api/casual/hints": lambda s: ("/api/casual/hints", {"deal": casual_deal(s.me).pk, "actions": [DEAL]}),
    "/api/games/<game_id>/share": lambda s: (f"/api/games/{give_up(s.me.start())['id']}/share", {}),
    "/api/shares/<share_code>/play": lambda s: (f"/api/shares/{s.their_result()}/play", {}),
    "/s/<share_code>/revoke/": lambda s: (f"{shared(s.me, give_up(s.me.start()))}revoke/", {}),
    "/friends/sender/": Scene.sender,
    "/api/challenges": lambda s: ("/api/challenges", {"suits": 1}),
    "/api/challenges/<code>/join": lambda s: s.their_race("join"),
    "/api/challenges/<code>/reserve": lambda s: s.their_race("reserve"),
    "/api/challenges/<code>/leave": lambda s: s.their_race("leave"),
    "/api/challenges/<code>/start": lambda s: s.my_race("start"),
    "/api/challenges/<code>/close": lambda s: (f"/api/challenges/{s.me.challenge()['code']}/close", {}),
    "/api/challenges/<code>/end": lambda s: s.my_race("end"),
    "/api/challenges/<code>/bot": lambda s: s.my_race("bot", level=1),
    "/api/challenges/<code>/invite": lambda s: s.friends().my_race("invite", friend="Bala"),
    "/api/challenges/<code>/decline": lambda s: (f"/api/challenges/{s.invitation()}/decline", {}),
    "/api/challenges/<code>/rematch": Scene.rematch,
    "/api/matches": lambda s: ("/api/matches", {"suits": 1}),
    "/api/tournaments": lambda s: ("/api/tournaments", {"title": "Cup", "suits": 1, "rounds": 2, "minutes": 10}),
    "/api/tournaments/<code>/join": lambda s: (path(hold(s.other, name="Host"), "join"), {"name": "Chitra"}),
    "/api/tournaments/<code>/leave": lambda s: s.my_tournament("leave"),
    "/api/tournaments/<code>/remove": lambda s: s.my_tournament("remove"),
    "/api/tournaments/<code>/start": lambda s: s.my_tournament("start"),
    "/api/tournaments/<code>/cut": lambda s: s.my_tournament("cut"),
    "/api/tournaments/<code>/end": lambda s: s.my_tournament("end"),
    "/api/clubs": lambda s: ("/api/clubs", CLUB),
    "/api/clubs/join": Scene.their_club,
    "/api/clubs/<club_id>/change": lambda s: s.my_club("change", name="Weavers"),
    "/api/clubs/<club_id>/renew": lambda s: s.my_club("renew"),
    "/api/clubs/<club_id>/remove": lambda s: s.my_club("remove"),
    "/api/clubs/<club_id>/hand-on": lambda s: s.my_club("hand-on"),
    "/api/clubs/<club_id>/leave": lambda s: s.my_club("leave"),
    "/api/me/link": lambda s: s.player("/api/me/link"),
    "/api/me/name": lambda s: s.player("/api/me/name", username="Chitra"),
    "/api/me/push": lambda s: s.player("/api/me/push", **SUBSCRIPTION),
    "/api/me/recap/seen": Scene.recap,
    "/api/me/token": lambda s: s.account("/api/me/token"),
    "/api/me/token/revoke": lambda s: s.with_token("/api/me/token/revoke"),
    "/api/reports": lambda s: ("/api/reports", {"player": "Bala"}),
    "/report/": lambda s: ("/report/", {"player": "Bala", "reason": "Rude"}),
    "/language/": lambda s: ("/language/", {"language": "hi"}),
    "/accounts/": lambda s: s.player("/accounts/", username="Chitra"),
    "/accounts/register/": lambda s: s.as_guest(
        "/accounts/register/", username="Chitra", password1=PASSWORD, password2=PASSWORD
    ),
    "/accounts/login/": lambda s: ("/accounts/login/", {"username": "Bala", "password": PASSWORD}),
    "/accounts/logout/": lambda s: s.player("/accounts/logout/"),
    "/accounts/merge/": Scene.merge,
    "/accounts/link/": lambda s: s.player("/accounts/link/"),
    "/accounts/link/<token>/": lambda s: (sign_in_links.path_of(s.link()), {}),
    "/accounts/code/": lambda s: ("/accounts/code/", {"code": s.link()}),
    "/accounts/bot/": lambda s: s.account("/accounts/bot/", confirm="on"),
    "/accounts/bot/revoke/": lambda s: s.with_token("/accounts/bot/revoke/"),
    "/accounts/privacy/": lambda s: s.player("/accounts/privacy/", profile="private"),
    "/accounts/reminders/": lambda s: s.player("/accounts/reminders/", daily_hour="9"),
    "/accounts/reminders/off/": Scene.subscribed,
    "/accounts/email/": lambda s: s.account("/accounts/email/", email="asha@example.org", password=PASSWORD),
    "/accounts/password/": lambda s: s.account("/accounts/password/", old_password=PASSWORD, **NEW_PASSWORDS),
    "/accounts/delete/": lambda s: s.player("/accounts/delete/", confirm="on", password=PASSWORD),
    "/accounts/reset/": lambda s: ("/accounts/reset/", {"email": "bala@example.org"}),
    "/accounts/reset/<uidb64>/<token>/": lambda s: (
        s.me.get(resets.reset_path(s.other.player))["Location"],
        NEW_PASSWORDS,
    ),
    "/me/fresh-start/": lambda s: s.player("/me/fresh-start/"),
    "/friends/begin/": lambda s: ("/friends/begin/", {}),
    "/friends/renew/": lambda s: s.player("/friends/renew/"),
    "/friends/remove/": lambda s: s.friends().player("/friends/remove/", friend="Bala"),
    "/friends/decline/": lambda s: ("/friends/decline/", {"challenge": s.invitation()}),
    "/friends/add/<code>/": lambda s: (friend_link(s.other), {}),
}
STORE_NOTHING = {
    "/api/casual/hints",
    "/api/casual/rescue",
    "/language/",
    "/accounts/code/",
    "/accounts/logout/",
    "/friends/begin/",
}
"""Or only a session, or only for a visitor."""
NOT_FORMS = {"/accounts/data/"}
"""These answer a POST as they would a GET."""


def test_the_table_has_every_route_that_takes_a_post(asha):
    registered(asha)

    def takes_a_post(route):
        filled = re.sub("<language:.*?>", "en", route)
        return asha.post(re.sub("<.*?>", "1", filled)).status_code != 405

    assert {route for route in ROUTES if route not in POSTS and takes_a_post(route)} == NOT_FORMS
    assert set(POSTS) <= set(ROUTES)


def everything(mail):
    """Every stored row, and the mail."""
    post_all()
    models = set(apps.get_models(include_auto_created=True)) - {IdempotencyRecord, NewGuest, Session}
    return {"mail": list(mail.call_args_list)} | {
        model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models
    }


def counts(rows):
    # A repeat may take a deal from the stock before it finds what the first made. A used link goes with its cookie.
    return {label: len(found) for label, found in rows.items() if label not in ("deals.Deal", SignInLink._meta.label)}


@pytest.fixture
def mail(settings):
    settings.SENDS_MAIL = True
    with mock.patch.object(resets, "_send_later") as send:
        yield send


@pytest.fixture(params=["visitor", "account"])
def me(request, asha):
    return browser(asha if request.param == "visitor" else registered(asha))


def sender(me, other, clock, route):
    address, body = POSTS[route](Scene(me, other, clock))
    browser(me)
    if route.startswith("/api/"):
        return lambda: post(me, address, body)
    return lambda: me.post(address, body | {"idempotency_key": "6f1c0d0e"})


@pytest.mark.parametrize("route", POSTS)
def test_a_post_whose_reply_is_dropped_has_one_effect_and_the_same_reply(me, bala, mail, clock, route):
    send = sender(me, bala, clock, route)
    before = everything(mail)
    with dropped(me):
        lost = send()
        became = me.player
    assert lost.status_code < 400, lost.content
    after = everything(mail)
    assert after != before or route in STORE_NOTHING
    again = send()
    assert everything(mail) == after
    if route == "/accounts/delete/":
        # Its record went with the player.
        assert (again.status_code, name_of(me)) == (302, None)
    else:
        assert (again.status_code, again.content, again.get("Location")) == (
            lost.status_code,
            lost.content,
            lost.get("Location"),
        )
        assert name_of(me) == (became and Player.objects.get(pk=became.pk).username)


@pytest.mark.parametrize("route", [each for each in POSTS if "/casual/" not in each])
def test_a_post_whose_worker_is_killed_before_its_record_makes_nothing_twice(me, bala, mail, clock, route):
    send = sender(me, bala, clock, route)
    with killed(me, clock):
        send()
    after = counts(everything(mail))
    assert send().status_code < 500
    # A mail cannot share a transaction with the record.
    if route != "/accounts/reset/":
        assert counts(everything(mail)) == after
    if route in ("/accounts/register/", "/accounts/login/", "/accounts/link/<token>/"):
        assert name_of(me) in ("Bala", "Chitra")
