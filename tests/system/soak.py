"""People who do everything at once on two workers, which are killed in turn. Their choices are seeded."""

import random
import re
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import httpx
from websockets.exceptions import WebSocketException

from tests.server import Bot, ask, command_for, eventually, reply
from tests.system.observing import log_lines, query, stored_actions, winning_line
from tests.system.services import Redis
from tests.system.sites import started_together

PEOPLE = 8
PASSWORD = "eight legs, eight runs"
DEALS = [{"suits": 1, "daily": "today"}, {"suits": 1, "seed": "soak"}]
WEIGHTS = {
    **{"start": 4, "play": 8, "win": 2, "play_on": 1, "read": 5, "watch": 1, "review": 1, "send_casual": 2},
    **{"host": 3, "enter": 5, "race": 1, "close": 1, "rematch": 1, "befriend": 2},
    **{"rename": 1, "register": 1, "log_in": 1, "follow_link": 1, "delete": 1, "strike": 1},
}


class Soak:
    """What the people share, and everything that they were told which must stay true."""

    def __init__(self, workers, seed):
        self.workers, self.seed = workers, seed
        self.codes, self.friend_links, self.sign_in_links, self.accounts = [], [], [], []
        self.acknowledged, self.casual_games = defaultdict(dict), defaultdict(set)
        self.doomed, self.deleted, self.struck, self.places = set(), set(), set(), {}
        self.done, self.kills = Counter(), 0
        workers[0].python(f"Player.objects.create_superuser('operator', {PASSWORD!r})")
        self.operator = Bot(workers[0].url)
        self.operator.submit("/admin/login/", {"username": "operator", "password": PASSWORD})
        for deal in DEALS:
            self.operator.start(**deal)

    @classmethod
    @contextmanager
    def on_two_workers(cls, folder, postgres, seed):
        with Redis(folder / "redis") as redis:
            settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            with started_together(2, folder / "data", **settings) as workers:
                yield cls(workers, seed)

    def run(self, rounds, kills):
        """Each person does every operation, as often as its weight, in each round."""
        total = PEOPLE * rounds * sum(WEIGHTS.values())
        with ThreadPoolExecutor(PEOPLE) as threads:
            living = [threads.submit(Person(self, number).live, rounds) for number in range(PEOPLE)]
            for kill in range(1, kills + 1):
                while self.done.total() < total * kill / (kills + 1) and not all(each.done() for each in living):
                    time.sleep(0.05)
                worker = self.workers[kill % 2]
                worker.stop(kill=True)
                worker.start()
                self.kills += 1
            for each in living:
                each.result()

    def check(self):
        server = self.workers[0]
        eventually(lambda: not query(server, "SELECT 1 FROM accounts_player WHERE leaving"))
        eventually(lambda: not query(server, "SELECT 1 FROM play_game WHERE board_due"))
        existing = {game for (game,) in query(server, "SELECT id FROM play_game")}
        assert existing & self.deleted == set()
        for game in self.acknowledged.keys() - self.doomed:
            stored = dict(enumerate(stored_actions(server, {"id": game})))
            assert all(stored.get(seq) == action for seq, action in self.acknowledged[game].items()), game
        assert [games for games in self.casual_games.values() if not games & (existing | self.doomed)] == []
        twice = "SELECT 1 FROM casual_receipt JOIN play_game ON id = game_id GROUP BY client_id, player_id"
        assert query(server, f"{twice} HAVING count(*) > 1") == []
        assert (
            query(server, "SELECT 1 FROM play_game g JOIN deals_deal d ON d.id = deal_id WHERE ranked AND casual") == []
        )
        for code in self.places:
            self.saw(Bot(server.url).get(f"/api/challenges/{code}").json())
        assert "Differences: 0." in server.run("audit").stdout
        assert query(server, "SELECT sum(deadlocks) FROM pg_stat_database WHERE datname = current_database()") == [(0,)]
        lines = [line for worker in self.workers for line in log_lines(worker)]
        assert [line for line in lines if line["level"] != "info"] == []

    def saw(self, challenge):
        """A finished challenge's places never change, unless one of its games is struck."""
        if "entries" in challenge and not challenge["open"]:
            places = [(entry["place"], entry["moves"], entry["turned"]) for entry in challenge["entries"]]
            games = {entry["game"] for entry in challenge["entries"]}
            first_places, first_games = self.places.setdefault(challenge["code"], (places, games))
            assert places == first_places or (first_games | games) & self.struck, challenge["code"]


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
                for worker in self.dice.sample(self.soak.workers, 2):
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

    def _make(self, actions_from):
        if game := self._any(self.games):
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
        self._make(lambda game, state: winning_line(self.soak.workers[0], game))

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

    def read(self):
        pages = ["/", "/me/", "/friends/", "/boards/", "/accounts/data/"]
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
            self.bot.get(f"/api/games/{game['id']}/review")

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
