"""An address for every route that answers a GET, around a player who has some of everything."""

import re
from datetime import timedelta
from itertools import count

from spiderhub.accounts import sign_in_links
from spiderhub.clubs.models import Club
from spiderhub.deals import days
from spiderhub.matches import ratings
from spiderhub.matches.models import Side
from spiderhub.players.views.resets import reset_path
from spiderhub.shares.models import Referral
from spiderhub.site import catalogs
from tests.spiderhub.accounts.helpers import guest, registered
from tests.spiderhub.matches.helpers import beat
from tests.spiderhub.people import DEAL, act, give_up, post_all
from tests.spiderhub.shares.helpers import code_of, shared
from tests.spiderhub.test_access import ROUTES
from tests.spiderhub.tournaments import helpers as tournaments

VARIANTS = [
    "/boards/?period=all",
    "/deals/<deal_id>/?friends=1",
    "/deals/<deal_id>/?strict=1",
    "/ratings/?friends=1",
    "/me/?way=daily&outcome=won",
]
"""Query strings that make a view do other work."""

_ABOUT_CARDS = ("/solution", "/record", "/replay", "/review")
_QUERIES = {"/api/casual/deals": "?suits=1", "/report/": "?game=<game_id>"}


class Life:
    """`person` makes a visitor, and `me` has signed in. Making one moves the clock on by two days."""

    def __init__(self, me, person, clock):
        self.me, self.person, self.clock, self._numbers = me, person, clock, count(1)
        self.other = registered(person(), "Gauri")
        self.unsealed = give_up(me.start())
        self.club = Club.objects.get(pk=me.do("/api/clubs", name="Weavers", suits=1)["id"])
        self.other.do("/api/clubs/join", invite=self.club.invite)
        self.first_day = days.today()
        Club.objects.update(first_day=self.first_day, last_day=self.first_day)
        clock.shift(timedelta(days=2))
        me.fetch("/api/dailies/today")
        me.do("/api/me/recap/seen", game=self.unsealed["id"])
        self.daily = give_up(me.start())
        self.challenge = me.challenge()
        self.on_the_daily = me.do("/api/challenges", game=self.daily["id"], seats=20)
        self.tournament = tournaments.hold(me, name="Host")
        self.link = sign_in_links.make(self.other.player)
        self.shared = shared(self.other, give_up(self.other.start()))
        Referral.objects.create(game_id=self.daily["id"], share_id=code_of(self.shared))
        self.grow()

    def grow(self):
        """One more of everything that a page lists."""
        me, number = self.me, next(self._numbers)
        friend = self.friend = guest(self.person(), f"Friend {number}")
        me.player.friends.add(friend.player)
        give_up(friend.start(challenge=self.on_the_daily["code"]))
        give_up(me.start(suits=1, daily=str(self.first_day - timedelta(days=number))))
        friend.do("/api/clubs/join", invite=self.club.invite)
        me.do("/api/clubs", name=f"Club {number}", suits=1)
        friend.do(tournaments.path(self.tournament, "join"))
        me.do(tournaments.path(tournaments.hold(friend, name="Host"), "join"))
        give_up(friend.start(challenge=self.challenge["code"]))
        friend.challenge(friend=me.player.username)
        played = friend.challenge(seats=2)
        for each in (me, friend):
            give_up(each.start(challenge=played["code"]))
        beat(me, friend, self.clock)
        act(me.start(suits=1, seed=f"left {number}"), DEAL)
        self.clock.shift(timedelta(seconds=1))
        act(me.start(challenge=me.challenge()["code"]), DEAL)
        post_all()
        ratings.catch_up(Side.objects.all())

    def addresses(self):
        """By route, whether or not it takes a GET. What shows cards is asked of a deal that has closed."""
        return {route: self._address(route) for route in [*ROUTES, *VARIANTS]}

    def _address(self, route):
        whole = {
            "/accounts/reset/<uidb64>/<token>/": lambda: reset_path(self.other.player),
            "/accounts/link/<token>/": lambda: sign_in_links.path_of(self.link),
            "/friends/add/<code>/": lambda: f"/friends/add/{self.other.player.friend_code}/",
            "/friends/with/<profile_code>/": lambda: f"/friends/with/{self.friend.player.profile_code}/",
            "/catalogs/<language:language>.<slug:version>.js": lambda: catalogs.address("hi"),
            "/api/dailies/<day>": lambda: "/api/dailies/today",
        }
        if route in whole:
            return whole[route]()
        game = self.unsealed if any(part in route for part in _ABOUT_CARDS) else self.daily
        contest = self.tournament if re.search("/t/|/api/tournaments/", route) else self.challenge
        values = {
            "game_id": game["id"],
            "other_id": game["id"],
            "share_code": code_of(self.shared),
            "deal_id": game["deal"]["id"],
            "code": contest["code"],
            "club_id": self.club.pk,
            "invite": self.club.invite,
            "day": self.first_day,
            "profile_code": self.me.player.profile_code,
            "period": "all",
            "suits": 1,
            "language": "hi",
            "version": "1",
            "suffix": "png",
        }
        return re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(values[found[1]]), route + _QUERIES.get(route, ""))
