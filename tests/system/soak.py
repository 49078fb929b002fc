"""People who do everything at once on two servers and a worker, which are killed in turn. Their choices are seeded."""

import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.server import Bot, ask, eventually, reply
from tests.system.observing import log_lines, query, stored_actions
from tests.system.services import Redis
from tests.system.sites import started_as_in_compose
from tests.system.soak_people import DEALS, PASSWORD, WEIGHTS, Person

PEOPLE = 8


class Soak:
    """What the people share, and everything that they were told which must stay true."""

    def __init__(self, servers, worker, seed):
        self.servers, self.seed, self.processes = servers, seed, [*servers, worker]
        self.codes, self.friend_links, self.sign_in_links, self.accounts = [], [], [], []
        self.clubs, self.tournaments, self.shares = [], [], []
        self.acknowledged, self.casual_games = defaultdict(dict), defaultdict(set)
        self.doomed, self.deleted, self.struck, self.places = set(), set(), set(), {}
        self.done, self.kills = Counter(), 0
        servers[0].python(f"Player.objects.create_superuser('operator', {PASSWORD!r})")
        self.operator = Bot(servers[0].url)
        self.operator.submit("/admin/login/", {"username": "operator", "password": PASSWORD})
        for deal in DEALS:
            self.operator.start(**deal)

    @classmethod
    @contextmanager
    def as_in_compose(cls, folder, postgres, seed, **settings):
        with Redis(folder / "redis") as redis:
            settings |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            with started_as_in_compose(folder / "data", **settings) as (*servers, worker):
                yield cls(servers, worker, seed)

    def run(self, rounds, kills):
        """Each person does every operation, as often as its weight, in each round."""
        total = PEOPLE * rounds * sum(WEIGHTS.values())
        with ThreadPoolExecutor(PEOPLE) as threads:
            living = [threads.submit(Person(self, number).live, rounds) for number in range(PEOPLE)]
            for kill in range(1, kills + 1):
                while self.done.total() < total * kill / (kills + 1) and not all(each.done() for each in living):
                    time.sleep(0.05)
                victim = self.processes[kill % len(self.processes)]
                victim.stop(kill=True)
                victim.start()
                self.kills += 1
            for each in living:
                each.result()

    def check(self):
        server = self.servers[0]
        eventually(lambda: not query(server, "SELECT 1 FROM accounts_player WHERE leaving"))
        eventually(lambda: not query(server, "SELECT 1 FROM play_game WHERE board_due"))
        # The audit passes over a tally that is still being counted.
        eventually(
            lambda: not query(server, "SELECT 1 FROM rivals_recount UNION SELECT 1 FROM rivals_rivalry WHERE due")
        )
        # A lease that died with its worker would otherwise take minutes to lapse.
        for table in ("challenges_pendingbotgame", "play_review", "play_lessons"):
            query(server, f"UPDATE {table} SET claimed_at = NULL")
        eventually(lambda: not query(server, "SELECT 1 FROM challenges_pendingbotgame"))
        eventually(lambda: not query(server, "SELECT 1 FROM play_review WHERE last_winnable IS NULL"))
        eventually(lambda: not query(server, "SELECT 1 FROM play_lessons WHERE found IS NULL"))
        eventually(lambda: not query(server, "SELECT 1 FROM play_game WHERE ended_at IS NOT NULL AND NOT packed"))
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
        for bot in map(self.operator.at, self.servers):
            with bot.open(bot.start(**DEALS[1])["socket"]) as socket:
                assert (reply(socket)["type"], ask(socket, {"type": "hint"})["type"]) == ("state", "hints")
        assert "Differences: 0." in server.run("audit").stdout
        assert query(server, "SELECT sum(deadlocks) FROM pg_stat_database WHERE datname = current_database()") == [(0,)]
        lines = [line for process in self.processes for line in log_lines(process)]
        assert not (faults := [line for line in lines if line["level"] != "info"]), faults

    def saw(self, challenge):
        """A finished challenge's places never change, unless one of its games is struck."""
        if "entries" in challenge and not challenge["open"]:
            places = [(entry["place"], entry["moves"], entry["turned"]) for entry in challenge["entries"]]
            games = {entry["game"] for entry in challenge["entries"]}
            first_places, first_games = self.places.setdefault(challenge["code"], (places, games))
            assert places == first_places or (first_games | games) & self.struck, challenge["code"]
