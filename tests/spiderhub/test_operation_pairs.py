"""Every pair of different operations that can share a lock, at once. On PostgreSQL they meet real locks."""

import random
import threading
import time
from contextlib import suppress
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from game import Deal, Illegal, Resign
from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing
from spiderhub.challenges.models import Challenge
from spiderhub.clubs import seasons
from spiderhub.clubs.models import Club
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.deals import days
from spiderhub.leaderboards import updates
from spiderhub.matches import pairing, ratings
from spiderhub.matches.models import Side
from spiderhub.moderation import replacing, screening
from spiderhub.moderation.models import Report
from spiderhub.moderation.strikes import set_struck
from spiderhub.play import packing
from spiderhub.play.live_game import LiveGame
from spiderhub.play.models import Game
from spiderhub.play.writer import Outcome, store
from spiderhub.players.merging import merge
from spiderhub.rivals.updates import count_next
from tests.spiderhub.accounts.helpers import friend_link, guest, register
from tests.spiderhub.casual.helpers import GAMES, casual_deal, log_of
from tests.spiderhub.matches import helpers as matches
from tests.spiderhub.people import DEAL, act, differences, give_up, post_all, win
from tests.spiderhub.threads import at_once, tabs
from tests.spiderhub.tournaments import helpers as tournaments

pytestmark = pytest.mark.django_db(transaction=True)

KINDS = ["accounts.Player", "rivals.Recount", "rivals.Rivalry"]
KINDS += ["clubs.Club", "tournaments.Tournament", "play.Game", "challenges.Challenge"]


def challenge_scene(person, clock):
    """A guest with a result to post, a practice game, and the last game in play of a challenge that has a seat free."""
    me, host, friend = person(), person(), guest(person())
    code = host.challenge(seats=3)["code"]
    give_up(host.start(challenge=code))
    entry, daily = act(me.start(challenge=code), DEAL), give_up(me.start())
    late = me.challenge(game=daily["id"])["code"]
    Challenge.objects.filter(pk=late).update(closes_at=timezone.now())
    host.start()
    me.player.friends.add(host.player)
    lobby = host.challenge(race=True, seats=3)["code"]
    me.do(f"/api/challenges/{lobby}/join")
    invitation = host.challenge(friend=me.player.username)["code"]
    games = {"entry": entry, "practice": me.start()}
    live = {name: LiveGame.of(Game.objects.get(pk=game["id"])) for name, game in games.items()}
    links = {"my_link": friend_link(me), "friends_link": friend_link(friend)}
    people = {"me": me, "host": host, "friend": friend, "player": me.player, "heir": host.player}
    casual = log_of(casual_deal(me), [DEAL])
    return SimpleNamespace(
        casual=casual,
        code=code,
        lobby=lobby,
        invitation=invitation,
        results=[daily["id"], entry["id"]],
        **people,
        **live,
        **links,
    )


def cast(person, me, host, game, **more):
    entry = LiveGame.of(Game.objects.get(pk=game["id"]))
    people = {"me": me, "host": host, "friend": person(), "player": me.player, "heir": host.player}
    return SimpleNamespace(entry=entry, results=[game["id"]], **people, **more)


def club_scene(person, clock):
    """A guest owns a club of two, whose season is due to be stored."""
    me, host, today = person(), person(), days.today()
    club = me.do("/api/clubs", name="Family", suits=1, own_name="Mum")
    other = host.do("/api/clubs/join", invite=club["invite"])["table"][1]["member"]
    Club.objects.filter(pk=club["id"]).update(first_day=today, last_day=today)
    game = win(me.start())
    post_all(), clock.shift(timedelta(days=1))
    return cast(person, me, host, game, club=club, other=other, api=f"/api/clubs/{club['id']}")


def tournament_scene(person, clock):
    """A guest hosts a tournament of two, and has the last game in play of its first round."""
    me, host = person(), person()
    api = tournaments.path(made := tournaments.hold(me))
    other = host.do(f"{api}/join")["table"][1]["entrant"]
    tournaments.play(host, code := tournaments.begin(me, made, clock), 1)
    return cast(person, me, host, tournaments.play(me, code, 2, resign=False), other=other, api=api)


def match_scene(person, clock):
    """A guest has the last game in play of a rated match, and their rival has waited long enough for another."""
    me, host = person(), person()
    # An earlier scene may have left someone waiting.
    clock.shift(pairing.BOT_AFTER), pairing.seat_bots()
    matches.play(host, match := matches.pair(me, host, clock), 1)
    game, lobby = matches.play(me, match, 2, resign=False), matches.ask(host)["code"]
    clock.shift(pairing.BOT_AFTER)
    return cast(person, me, host, game, lobby=lobby)


def write(live, action):
    with suppress(Illegal):
        while (outcome := store([live.judge(action)[1]])[0]) is Outcome.LOCKED:
            pass
        assert outcome is not Outcome.UNKNOWN


def merge_or_be_refused(s, tab):
    with suppress(Refused):
        merge(s.heir, s.player)


ON_A_PLAYER = {
    "merge": merge_or_be_refused,
    "delete": lambda s, tab: tab.post("/accounts/delete/", {"confirm": "on"}),
    "strike": lambda s, tab: set_struck(s.results, True),
}
ON_A_CHALLENGE = {
    "move": lambda s, tab: write(s.practice, Deal()),
    "finish": lambda s, tab: write(s.entry, Resign()),
    "send a casual game": lambda s, tab: tab.send(GAMES, **s.casual),
    "post": lambda s, tab: updates.post_next() or updates.catch_up(s.player),
    "count tallies": lambda s, tab: count_next(),
    "read tallies": lambda s, tab: tab.get("/api/me/rivals"),
    "rename": lambda s, tab: tab.send("/api/me/name", username=f"Renamed {s.code}"),
    "register": lambda s, tab: register(tab, f"Registered {s.code}"),
    "befriend": lambda s, tab: s.friend.post(s.my_link),
    "befriend back": lambda s, tab: tab.post(s.friends_link),
    "join": lambda s, tab: s.friend.send("/api/games", challenge=s.code),
    "close": lambda s, tab: s.host.send(f"/api/challenges/{s.code}/close"),
    "rematch": lambda s, tab: tab.send(f"/api/challenges/{s.code}/rematch"),
    "leave": lambda s, tab: tab.send(f"/api/challenges/{s.lobby}/leave"),
    "end": lambda s, tab: s.host.send(f"/api/challenges/{s.lobby}/end"),
    "decline": lambda s, tab: tab.send(f"/api/challenges/{s.invitation}/decline"),
    "unfriend": lambda s, tab: tab.post("/friends/remove/", {"friend": s.heir.username}),
    "sweep": lambda s, tab: (finishing.finish_next(), packing.pack_next(), screening.screen_next()),
}
ON_A_CLUB = {
    "join": lambda s, tab: s.friend.send("/api/clubs/join", invite=s.club["invite"]),
    "leave": lambda s, tab: s.host.send(f"{s.api}/leave"),
    "remove": lambda s, tab: tab.send(f"{s.api}/remove", member=s.other),
    "hand on": lambda s, tab: tab.send(f"{s.api}/hand-on", member=s.other),
    "hold": lambda s, tab: tab.send("/api/tournaments", title="Cup", suits=1, rounds=1, minutes=5, club=s.club["id"]),
    "report": lambda s, tab: s.host.post(f"/report/?club={s.club['id']}", {"shown": "player:Mum", "reason": "Rude"}),
    "sweep": lambda s, tab: seasons.turn_next(),
}
ON_A_TOURNAMENT = {
    "finish": ON_A_CHALLENGE["finish"],
    "join": lambda s, tab: s.friend.send(f"{s.api}/join"),
    "remove": lambda s, tab: tab.send(f"{s.api}/remove", entrant=s.other),
    "start": lambda s, tab: (tab.send(f"{s.api}/cut"), tab.send(f"{s.api}/start"))[1],
    "end": lambda s, tab: tab.send(f"{s.api}/end"),
    "replace a name": lambda s, tab: replacing.replace_reported(Report(player=s.player, name="Asha")),
}
ON_A_MATCH = {
    "finish": ON_A_CHALLENGE["finish"],
    "ask": lambda s, tab: s.friend.send("/api/matches", suits=1),
    "cancel": lambda s, tab: s.host.send(f"/api/challenges/{s.lobby}/leave"),
    "sweep": lambda s, tab: (pairing.seat_bots(), ratings.catch_up(Side.objects.all())),
}
SCENES = {
    "challenge": (challenge_scene, ON_A_CHALLENGE | ON_A_PLAYER),
    "club": (club_scene, ON_A_CLUB | ON_A_PLAYER),
    "tournament": (tournament_scene, ON_A_TOURNAMENT | ON_A_PLAYER),
    "match": (match_scene, ON_A_MATCH | ON_A_PLAYER),
}


@pytest.fixture
def out_of_order(monkeypatch):
    """Collects every lock that is waited for after one that the written order puts later."""
    held, faults, lock, lock_player = threading.local(), [], locks._lock, locks.player

    def note(model, keys):
        if not connection.run_on_commit or not hasattr(held, "rows") or held.first is not connection.run_on_commit[0]:
            transaction.on_commit(lambda: None)
            held.rows, held.first = set(), connection.run_on_commit[0]
        wanted = {(KINDS.index(model), key) for key in keys} - held.rows
        if wanted and held.rows and min(wanted)[0] <= max(held.rows)[0]:
            faults.append((sorted(held.rows), sorted(wanted)))
        held.rows |= wanted

    def noting_lock(model, keys):
        note(model, keys := list(keys))
        return lock(model, keys)

    def noting_player(row, *others):
        note(KINDS[0], [row.pk, *others])
        return lock_player(row, *others)

    monkeypatch.setattr(locks, "_lock", noting_lock)
    monkeypatch.setattr(locks, "player", noting_player)
    return faults


def dawdling(operation, dice, errors):
    """It pauses while it holds locks, which makes a narrow window wide. Gives its response's status, if any."""

    def pause(execute, sql, *args):
        try:
            result = execute(sql, *args)
        except DatabaseError as error:
            if not locks.was_held(error):
                errors.append(error)
            raise
        if connection.vendor == "postgresql" and connection.in_atomic_block and ("UPDATE" in sql or "INSERT" in sql):
            time.sleep(dice.uniform(0, 0.008))
        return result

    with connection.execute_wrapper(pause):
        return getattr(operation(), "status_code", 200)


@pytest.mark.parametrize(("kind", "first"), [(kind, name) for kind in SCENES for name in list(SCENES[kind][1])[:-1]])
def test_no_pair_fails_or_deadlocks_and_the_audit_stays_clean(person, clock, out_of_order, kind, first):
    scene, operations = SCENES[kind]
    names, dice = list(operations), random.Random(first)
    # SQLite runs transactions one at a time, so there each operation needs only one partner.
    partners = names[names.index(first) + 1 :]
    for second in partners if connection.vendor == "postgresql" else [dice.choice(partners[-3:])]:
        s, errors = scene(person, clock), []
        out_of_order.clear()
        jobs = [
            partial(operations[name], s, tab) for name, tab in zip((first, second), tabs(s.me, person, 2), strict=True)
        ]
        statuses = at_once([partial(dawdling, job, dice, errors) for job in jobs])
        assert (second, errors, out_of_order, max(statuses) < 500) == (second, [], [], True)
    post_all()
    assert (differences(), Player.objects.filter(leaving=True).exists()) == ([], False)


def test_a_lock_out_of_order_is_noticed(asha, out_of_order):
    game = asha.start()
    out_of_order.clear()
    with transaction.atomic():
        locks.games([game["id"]])
        locks.player(asha.player)
    assert len(out_of_order) == 1
