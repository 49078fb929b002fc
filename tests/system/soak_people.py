"""What one person in the soak does."""

import random
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import httpx
from websockets.exceptions import WebSocketException

from tests.server import Bot, ask, command_for, reply
from tests.system.observing import winning_line

PASSWORD = "eight legs, eight runs"
DEALS = [{"suits": 1, "daily": "today"}, {"suits": 1, "seed": "soak"}]
TOURNAMENT = {"title": "Soak cup", "suits": 1, "rounds": 3, "minutes": 0.25}
WEIGHTS = {
    **{"start": 4, "play": 8, "win": 2, "play_on": 1, "read": 5, "watch": 1, "review": 1, "send_casual": 2},
    **{"host": 3, "enter": 5, "race": 1, "close": 1, "rematch": 1, "befriend": 2},
    **{"share": 2, "play_through": 1, "rescue": 1},
    **{"hint": 1, "match": 1, "join_club": 2, "run_club": 1, "join_tournament": 2, "run_tournament": 1, "report": 1},
    **{"rename": 1, "register": 1, "log_in": 1, "follow_link": 1, "delete": 1, "strike": 1},
}


class Person:
    def __init__(self, soak, number):
        self.soak, self.dice = soak, random.Random(f"{soak.seed}:{number}")
        self._new_browser()

    def _new_browser(self):
        self.bots, self.games, self.hosted, self.shared = {}, [], [], False
        self.cookies, self.casual_games = httpx.Cookies().jar, {}

    def live(self, rounds):
        for _ in range(rounds):
            operations = list(Counter(WEIGHTS).elements())
            self.dice.shuffle(operations)
            for name in operations:
                for worker in self.dice.sample(self.soak.servers, 2):
                    # The worker may be dead, or die before it answers. Like a person, this tries once more.
                    with suppress(httpx.TransportError, WebSocketException, ConnectionError, EOFError):
                        self.bot = self._bot_at(worker)
                        getattr(self, name)()
                        break
                self.soak.done[name] += 1

    def _bot_at(self, worker):
        if worker.url not in self.bots:
            self.bots[worker.url] = Bot(worker.url, self.cookies)
            self.bots[worker.url].http.event_hooks["response"] = [_refuse_server_errors]
        return self.bots[worker.url]

    def _any(self, choices):
        return self.dice.choice(choices[-5:]) if choices else None

    def _began(self, response):
        if response.status_code == 200:
            self.games.append(response.json())

    def _make(self, actions_from, game=None):
        if game := game or self._any(self.games):
            with self.bot.open(game["socket"]) as socket:
                if (state := reply(socket))["type"] == "state":
                    for action in actions_from(game, state):
                        if (after := ask(socket, command_for(action, state["seq"])))["type"] != "state":
                            assert after["code"] != "unavailable"
                            return
                        self.soak.acknowledged[game["id"]][state["seq"]], state = action, after

    def start(self):
        self._began(self.bot.post("/api/games", self.dice.choice(DEALS)))

    def play(self):
        self._make(lambda game, state: [["deal"], ["undo"]] * 3 + [["deal"], ["resign"]] * self.dice.randrange(2))

    def win(self):
        self._make(lambda game, state: winning_line(self.soak.servers[0], game))

    def play_on(self):
        if game := self._any(self.games):
            self._began(self.bot.post("/api/games", {"game": game["id"], "at": 1}))

    def send_casual(self):
        """A new game, or one that this browser has sent before, perhaps as someone else."""
        if not (sent := self._any([*self.casual_games.values(), None])):
            if (offered := self.bot.get("/api/casual/deals?suits=1")).status_code != 200:
                return
            sent = {"id": self.dice.randbytes(16).hex(), "deal": offered.json()["deals"][0]["id"]}
        stored = self.bot.post("/api/casual/games", sent | {"actions": [["deal"]], "times_ms": [0]})
        if stored.status_code == 200:
            self.casual_games[stored.json()["game"]] = sent
            self.soak.casual_games[sent["id"]].add(stored.json()["game"])

    def rescue(self):
        """From the start of a deal, so that the search is short."""
        if sent := self._any(list(self.casual_games.values())):
            self.bot.post("/api/casual/rescue", {"deal": sent["deal"], "actions": []})

    def read(self):
        pages = ["/", "/me/", "/friends/", "/boards/", "/ratings/", "/accounts/data/", "/api/me/recap"]
        if (tallies := self.bot.get("/api/me/rivals")).is_success:
            pages += [rival["url"] for rival in tallies.json()["rivals"][:2]]
        if game := self._any(self.games):
            pages += [game["deal"]["url"], f"/api/games/{game['id']}", f"/api/games/{game['id']}/replay"]
        self.bot.get(self.dice.choice(pages))
        if self.soak.codes:
            self.soak.saw(self.bot.get(f"/api/challenges/{self.dice.choice(self.soak.codes)}").json())

    def watch(self):
        if code := self._any(self.soak.codes):
            with self.bot.open(f"/ws/challenges/{code}") as socket:
                self.soak.saw(reply(socket))

    def review(self):
        if game := self._any(self.games):
            self.bot.get(f"/api/games/{game['id']}/{self.dice.choice(['review', 'lessons'])}")

    def hint(self):
        """A worker that has just started is still loading the coach, and this person leaves rather than wait."""
        if game := self._any(self.games):
            with self.bot.open(game["socket"]) as socket:
                if reply(socket)["type"] == "state":
                    socket.send('{"type": "hint"}')
                    with suppress(TimeoutError):
                        assert '"unavailable"' not in socket.recv(1)

    def match(self):
        """Waits in the queue, or plays the match that has come of an earlier wait."""
        match = self.bot.post("/api/matches", {"suits": 1}).json()
        if match.get("starts_in_ms") is not None:
            self._play_briefly_in(match["code"])
            self.soak.codes.append(match["code"])

    def _play_briefly_in(self, code):
        if (started := self.bot.post("/api/games", {"challenge": code})).status_code == 200:
            self.games.append(game := started.json())
            self._make(lambda game, state: [*winning_line(self.soak.servers[0], game)[:5], ["resign"]], game)

    def join_club(self):
        if (club := self._any(self.soak.clubs)) and self.dice.random() < 0.8:
            self.bot.post("/api/clubs/join", {"invite": club["invite"], "name": f"Member {self.dice.randrange(20)}"})
        elif (made := self.bot.post("/api/clubs", {"name": "Soakers", "suits": 1})).status_code == 200:
            self.soak.clubs.append(made.json())

    def run_club(self):
        club = self._any(self.soak.clubs)
        if club and (seen := self.bot.get(path := f"/api/clubs/{club['id']}")).is_success:
            member = self.dice.choice(seen.json()["table"])["member"]
            self.bot.post(f"{path}/{self.dice.choice(['hand-on', 'remove', 'leave'])}", {"member": member})

    def join_tournament(self):
        if (path := self._any(self.soak.tournaments)) and (joined := self.bot.post(f"{path}/join")).is_success:
            if joined.json()["playing"]:
                self._play_briefly_in(joined.json()["round"])
            return
        soon = datetime.now(UTC) + timedelta(seconds=5)
        if (made := self.bot.post("/api/tournaments", TOURNAMENT | {"starts_at": soon.isoformat()})).is_success:
            self.soak.tournaments.append(f"/api/tournaments/{made.json()['code']}")

    def run_tournament(self):
        for path in self.soak.tournaments[-5:]:
            if (seen := self.bot.get(path)).is_success:
                self.bot.post(f"{path}/{'cut' if seen.json()['playing'] else 'start'}")

    def report(self):
        if name := self._any(self.soak.accounts):
            self.bot.post("/api/reports", {"player": name, "reason": "Too good"})

    def host(self):
        terms = {"seats": self.dice.randint(2, 4), "hours": self.dice.choice([0.001, 1])}
        game = self._any(self.games)
        self._hosted(self.bot.post("/api/challenges", terms | ({"game": game["id"]} if game else DEALS[1])))

    def _hosted(self, response):
        if response.status_code == 200:
            self.hosted.append(response.json()["code"])
            self.soak.codes.append(self.hosted[-1])

    def enter(self):
        if code := self._any(self.soak.codes):
            self.bot.post(f"/api/challenges/{code}/join")
            self._began(self.bot.post("/api/games", {"challenge": code}))

    def race(self):
        """Each needs a deal to be proved, so most turns only start the races that there are."""
        if self.dice.random() < 0.25:
            self._hosted(self.bot.post("/api/challenges", {"suits": 1, "race": True}))
        for code in self.hosted[-3:]:
            self.bot.post(f"/api/challenges/{code}/start")

    def close(self):
        if code := self._any(self.hosted):
            self.soak.saw(self.bot.post(f"/api/challenges/{code}/close").json())

    def rematch(self):
        if (code := self._any(self.hosted)) and self.dice.random() < 0.25:
            self._hosted(self.bot.post(f"/api/challenges/{code}/rematch"))

    def befriend(self):
        if link := self._any(self.soak.friend_links):
            self.bot.submit(link, {})
        self.soak.friend_links += re.findall(r"/friends/add/\w+/", self.bot.get("/friends/").text)[:1]

    def share(self):
        if (game := self._any(self.games)) and (made := self.bot.post(f"/api/games/{game['id']}/share")).is_success:
            self.soak.shares.append(made.json()["url"].split("/")[2])

    def play_through(self):
        """Plays a shared result's cards, and makes a friend of its sender."""
        if (code := self._any(self.soak.shares)) and self.bot.get(f"/s/{code}/").is_success:
            if (started := self.bot.post(f"/api/shares/{code}/play", {})).is_success:
                self.games.append(game := started.json())
                self._make(lambda game, state: [["deal"], ["resign"]], game)
            self.bot.submit("/friends/sender/", {"share": code})

    def rename(self):
        if not self.shared:
            self.bot.post("/api/me/name", {"username": f"Soaker {self.dice.randrange(20)}"})

    def register(self):
        name, self.shared = f"Account {self.dice.randrange(10**9)}", True
        self.bot.submit("/accounts/register/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})
        if (self.bot.get("/api/me").json()["player"] or {}).get("name") == name:
            self.soak.accounts.append(name)
        self._new_browser()

    def log_in(self):
        if name := self._any(self.soak.accounts):
            self.shared = True
            self.bot.submit("/accounts/login/", {"username": name, "password": PASSWORD})

    def follow_link(self):
        """Signs in by someone's link, or leaves one for the next person."""
        self.shared = True
        try:
            self.bot.submit(self.soak.sign_in_links.pop(), {})
        except IndexError:
            if (made := self.bot.post("/api/me/link")).status_code == 200:
                self.soak.sign_in_links.append(urlsplit(made.json()["url"]).path)

    def delete(self):
        """Only a guest whom nobody else has become, so that it is known whose games may go."""
        bot, games, shared = self.bot, {game["id"] for game in self.games}, self.shared
        casual = set(self.casual_games)
        self._new_browser()
        if not shared:
            self.soak.doomed |= games | casual
            if bot.submit("/accounts/delete/", {"confirm": "on"}).headers.get("location") == "/":
                self.soak.deleted |= games

    def strike(self):
        if game := self._any(self.games):
            self.soak.struck.add(game["id"])
            operator = Bot(self.bot.url, self.soak.operator.cookies)
            _refuse_server_errors(
                operator.submit("/admin/play/game/", {"action": "strike", "_selected_action": game["id"]})
            )


def _refuse_server_errors(response):
    if response.status_code >= 500:
        response.read()
        assert response.status_code == 503, response.request.url.path
        assert response.json()["code"] in ("busy", "preparing"), response.request.url.path
