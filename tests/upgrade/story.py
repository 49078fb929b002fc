"""Three days in the life of a site, played against the first release. A later release's story adds to it."""

from tests.server import Bot, ask, eventually, reply
from tests.system.observing import query, winning_line
from tests.upgrade.questions import questions_about
from tests.upgrade.sites import UPGRADED_AT

PASSWORD = "eight legs, two packs"
ACCOUNTS = {"asha": "Asha", "meera": "मीरा", "cheat": "Too Quick", "banned": "Spammer"}
RESIGN, DEAL, UNDO = ["resign"], ["deal"], ["undo"]


class Story:
    """Each chapter takes a running server. Games are kept by a name that begins with their player's."""

    EXAMPLES = {"bot": "api.md", "library": "records.md"}
    """The page of the release's docs that has each program."""
    UNSCREENED = (
        "SELECT 1 FROM leaderboards_entry WHERE id > (SELECT COALESCE(MAX(last_entry), 0) FROM operations_screening)"
    )

    def __init__(self):
        self.cookies, self.games, self.challenges, self.links = {"visitor": {}}, {}, {}, []
        self._server, self._bots = None, {}

    def chapters(self):
        """Each with the moment at which it begins."""
        return [
            ("2026-02-28T10:00:00+00:00", self.saturday),
            ("2026-03-01T10:00:00+00:00", self.sunday),
            ("2026-03-02T10:00:00+00:00", self.monday_morning),
            (UPGRADED_AT, self.monday_noon),
        ]

    def notes(self):
        """What the tests need to know of it."""
        return {"cookies": self.cookies, "games": self.games, "questions": questions_about(self)}

    def tell(self, chapter, server):
        self._server, self._bots = server, {}
        with server:
            chapter()
            eventually(lambda: not query(server, "SELECT id FROM play_game WHERE board_due"))
        self.cookies |= {name: bot.cookies for name, bot in self._bots.items()}

    def saturday(self):
        """A week and a month before the upgrade's."""
        for who, name in ACCOUNTS.items():
            self._register(who, name)
        self._server.run("createsuperuser", "--noinput", "--username", "Operator", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        self._submit("operator", "/admin/login/", {"username": "Operator", "password": PASSWORD})
        self.links.append(self._bot("asha").get("/accounts/data/").json()["player"]["friend_link"])
        self._submit("meera", self.links[0], {})

        daily = {"suits": 1, "daily": "today"}
        self._play("asha won an old daily", daily)
        self._play("meera won an old daily with help", daily, hints=2, first=[DEAL, UNDO])
        self._play("guest let an old daily expire", daily, stop=30, hints=1)
        self._play("other resigned an old daily", daily, stop=12, then=[DEAL, DEAL, RESIGN])
        self._play("cheat won an old daily", daily)
        self._play("banned resigned an old daily", daily, stop=50, then=[RESIGN])
        self._play("idle never moved", daily, stop=0)
        self._play("asha resigned two suits", {"suits": 2, "daily": "today"}, stop=25, then=[UNDO, RESIGN])

        late = self._challenge("past its deadline", "asha", suits=1, seats=3, hours=2)
        self._play("asha won before the deadline", late)
        self._play("guest missed the deadline", late, stop=20)
        late = self._challenge("friendly, past its deadline", "meera", suits=1, seed="late", hours=2)
        self._play("meera resigned before the deadline", late, stop=15, then=[RESIGN])
        self._play("other played past no deadline", late, stop=5)

    def sunday(self):
        self._play("asha kept a streak", {"suits": 1, "daily": "today"})
        self._play("meera resigned at once", {"suits": 1, "daily": "today"}, stop=0, then=[RESIGN])
        self._play("asha practised a closed daily", {"suits": 1, "daily": "2026-02-28"}, stop=8, then=[RESIGN])
        source = self.games["other resigned an old daily"]["id"]
        self._play("other played on and won", {"game": source, "at": 12}, skip=12)
        self._play("other is playing on", {"game": source, "at": 10}, skip=10, stop=14)
        eventually(lambda: self._bot("other").get(f"/api/games/{source}/review").json()["status"] == "ready")

        duel = self._challenge("finished", "asha", suits=1, friend=ACCOUNTS["meera"])
        self._play("asha lost a duel", duel, stop=40, then=[RESIGN])
        self._play("meera won a duel", duel, hints=1)
        self.challenges["a rematch"] = self._post("meera", f"/api/challenges/{duel['challenge']}/rematch")

        race = self._challenge("a finished race", "guest", suits=1, race=True)
        for who in ("asha", "other"):
            self._post(who, f"/api/challenges/{race['challenge']}/join")
        self._post("guest", f"/api/challenges/{race['challenge']}/start")
        self._play("guest won a race in more moves", race, first=[DEAL, UNDO])
        self._play("asha came second in a race", race)
        self._play("other left a race", race, stop=6, then=[RESIGN])

        strike = {"action": "strike", "_selected_action": self.games["cheat won an old daily"]["id"]}
        self._submit("operator", "/admin/play/game/", strike)
        [(banned,)] = query(self._server, "SELECT id FROM accounts_player WHERE username = %s", ACCOUNTS["banned"])
        self._submit("operator", "/admin/accounts/player/", {"action": "ban", "_selected_action": banned})

    def monday_morning(self):
        daily = {"suits": 1, "daily": "today"}
        self._play("asha won today", daily)
        self._play("meera resigned today", daily, stop=33, then=[RESIGN])
        self._play("guest is half way through today", daily, stop=45, hints=1, first=[DEAL, UNDO])
        self._play("meera is playing a seed", {"suits": 2, "seed": "मकड़ी का जाला"}, stop=9)
        self._play("guest is playing a random deal", {"suits": 1}, stop=3)
        self._play("asha won a seed", {"suits": 1, "seed": "mom's"})

        private = self._challenge("open", "meera", suits=1, seats=3)
        self._post("meera", f"/api/challenges/{private['challenge']}/invite", friend=ACCOUNTS["asha"])
        self._play("meera won an open challenge", private)
        self._play("other is playing a challenge", private, stop=17)
        friendly = self._challenge("friendly", "asha", game=self.games["asha won a seed"]["id"])
        self._play("guest resigned a friendly challenge", friendly, stop=21, then=[RESIGN])
        closed = self._challenge("closed by its host", "other", suits=1)
        self._play("other played alone", closed, stop=4, then=[RESIGN])
        self._post("other", f"/api/challenges/{closed['challenge']}/close")
        self._challenge("a lobby", "other", suits=1, race=True)
        for day in ("today", "2026-02-28"):
            eventually(lambda day=day: self._bot("asha").get(f"/api/dailies/{day}").is_success)

    def monday_noon(self):
        """The moment of the upgrade, so whoever joins a lobby now is still present in it."""
        for who in ("asha", "guest"):
            self._post(who, f"/api/challenges/{self.challenges['a lobby']['code']}/join")
        link = self._server.run("reset_link", ACCOUNTS["cheat"]).stdout.strip()
        self.links.append(link[link.index("/accounts/") :])
        eventually(lambda: not query(self._server, self.UNSCREENED))

    def _bot(self, who):
        if who not in self._bots:
            # An address for each, since a match between two players at one address is unrated.
            self._bots[who] = Bot(self._server.url, source=f"127.0.1.{len(self._bots) + 1}")
            # Under the server's own domain, so that a new cookie replaces the old one.
            for name, value in self.cookies.get(who, {}).items():
                self._bots[who].http.cookies.set(name, value, domain="127.0.0.1")
        return self._bots[who]

    def _post(self, who, path, **body):
        return self._bot(who).post(path, body).raise_for_status().json()

    def _submit(self, who, path, fields):
        response = self._bot(who).submit(path, fields)
        assert response.status_code == 302, response.text

    def _register(self, who, name):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "email": f"{who}@example.org"}
        self._submit(who, "/accounts/register/", fields)

    def _challenge(self, name, host, **terms):
        """Gives the body that starts a game in it."""
        self.challenges[name] = self._post(host, "/api/challenges", **terms)
        return {"challenge": self.challenges[name]["code"]}

    def _play(self, name, body, *, first=(), skip=0, stop=None, hints=0, then=()):
        """Play `first`, and then the winning line from `skip` to `stop`, with a hint before each of the last few."""
        bot = self._bot(name.split()[0])
        game = bot.start(**body)
        line = winning_line(self._server, game)
        actions = [*first, *line[skip:stop]]
        bot.play(game, actions[: len(actions) - hints])
        for action in actions[len(actions) - hints :]:
            with bot.open(game["socket"]) as socket:
                reply(socket)
                assert ask(socket, {"type": "hint"})["type"] == "hints"
            bot.play(game, [action])
        if then:
            bot.play(game, then)
        self.games[name] = game | {"rest_of_line": [] if stop is None else line[stop:]}
