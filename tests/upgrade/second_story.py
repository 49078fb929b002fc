"""The same three days on the second release, with its clubs, tournaments, matches, tokens and casual play."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.server import eventually, query
from tests.upgrade.answers import Program
from tests.upgrade.questions import REVIEWED, questions_about_contests
from tests.upgrade.sites import wait_for_packing
from tests.upgrade.story import ACCOUNTS, DEAL, PASSWORD, RESIGN, UNDO, Story

REASONS = ("This name is rude", "इतनी जल्दी कोई नहीं जीतता")
NOTICE = "The site moves at noon"
LAST_MINUTE = "2026-03-02T11:57:00+00:00"


class SecondStory(Story):
    EXAMPLES = {"bot": "api.md", "library": "library.md"}
    UNSCREENED = "SELECT 1 FROM leaderboards_entry WHERE screening_due"

    def __init__(self):
        super().__init__()
        self.tokens, self.clubs, self.tournaments, self.casual, self.browsers = {}, {}, {}, {}, {}
        self.flags = []

    def chapters(self):
        *earlier, noon = super().chapters()
        return [*earlier, (LAST_MINUTE, self.just_before_noon), noon]

    def notes(self):
        self.cookies = {who: cookies for who, cookies in self.cookies.items() if who not in self.tokens}
        kept = ("tokens", "challenges", "clubs", "tournaments", "casual", "browsers", "flags")
        notes = super().notes() | {name: getattr(self, name) for name in kept}
        return notes | {"questions": [*questions_about_contests(self), *notes["questions"]]}

    def saturday(self):
        """The last day of February's season."""
        super().saturday()
        monthly = self._club("monthly", "asha", name="Office, second floor")
        self._join_club("meera", monthly, name="मीरा दीदी")
        for who in ("guest", "other", "cheat", "leaver"):
            self._join_club(who, monthly)
        self._play("leaver resigned an old daily", {"suits": 1, "daily": "today"}, stop=8, then=[RESIGN])
        weekly = self._club("weekly", "meera", name="मकड़ी मंडली", strict=True)
        self._post("meera", f"/api/clubs/{weekly['id']}/change", to="2026-03-06", dropped=1, **{"from": "2026-02-28"})
        for who in ("asha", "guest"):
            self._join_club(who, weekly)

        self._tournament("finished", "asha", ("meera", "guest", "leaver"), rounds=2, club=monthly["id"])
        first = self._round("finished", "asha")
        self._play("asha won a first round", first)
        for who, stop in (("meera", 9), ("guest", 9), ("leaver", 3)):
            self._play(f"{who} resigned a first round", first, stop=stop, then=[RESIGN])
        second = self._round("finished", "asha")
        self._play("meera resigned a last round", second, stop=14, then=[RESIGN])
        self._play("guest was cut short", second, stop=5)
        self._post("asha", f"/api/tournaments/{self.tournaments['finished']['code']}/cut")

        decided = self._match("decided", "asha", "meera")
        self._play("asha won a match", decided, stop=30, then=[RESIGN])
        self._play("meera lost a match", decided, stop=4, then=[RESIGN])

    def sunday(self):
        super().sunday()
        self._submit("leaver", "/accounts/delete/", {"confirm": "on"})
        del self._bots["leaver"], self.cookies["leaver"]
        self.games = {name: game for name, game in self.games.items() if not name.startswith("leaver")}
        path = f"/api/games/{self.games[REVIEWED]['id']}/lessons"
        eventually(lambda: self._bot("other").get(path).json()["status"] == "ready")

        drawn = self._match("drawn", "asha", "guest")
        for who in ("asha", "guest"):
            self._play(f"{who} drew a match", drawn, stop=6, then=[RESIGN])
        self._post("other", f"/api/challenges/{self._match('cancelled', 'other')['challenge']}/leave")
        self._play("other practised on a house bot", self._match("practice", "other", bot=2), stop=7, then=[RESIGN])
        self._settle_a_rating()

        deals = eventually(lambda: self._bot("asha").get("/api/casual/deals?suits=1&count=4").json().get("deals"))
        self._send_casual("asha won a casual game", deals[0], None)
        self._send_casual("guest left a casual game", deals[1], 11)

    def monday_morning(self):
        super().monday_morning()
        self._register("robot", "Web Weaver")
        for name in ("revoked", "program"):
            self.tokens[name] = self._post("robot", "/api/me/token")["token"]
        self._register("novice", "Silk Spinner")
        self.tokens["newcomer"] = self._post("novice", "/api/me/token")["token"]
        self._play("program won today", {"suits": 1, "daily": "today"})

        monthly = self.clubs["monthly"]
        table = self._bot("other").get(f"/api/clubs/{monthly['id']}").json()["table"]
        [member] = [row["member"] for row in table if row["you"]]
        self.links.append(f"/clubs/join/{monthly['invite']}/")
        monthly["invite"] = self._post("asha", f"/api/clubs/{monthly['id']}/remove", member=member)["invite"]

        self._post("visitor", "/api/reports", player=ACCOUNTS["cheat"], reason=REASONS[0])
        result = self.games["asha won an old daily"]["id"]
        self._post("meera", "/api/reports", player=ACCOUNTS["asha"], game=result, reason=REASONS[1])
        self._submit("operator", "/admin/site/notice/add/", {"text": NOTICE})

        self._tournament("tomorrow", "meera", ("asha",), rounds=3, strict=True, starts_at="2026-03-03T18:00:00Z")
        self._play("phone has unsent moves", {"suits": 1, "daily": "today"}, stop=6)
        self._use_browsers()

    def just_before_noon(self):
        """What lasts only minutes, and is still in play at the upgrade."""
        self._tournament("open", "asha", ("guest",), rounds=2)
        first = self._round("open", "asha")
        self._play("asha led after a round", first, stop=12, then=[RESIGN])
        self._play("guest trailed after a round", first, stop=2, then=[RESIGN])
        second = self._round("open", "asha")
        self._play("asha resigned a second round", second, stop=3, then=[RESIGN])
        self._play("guest is playing a round", second, stop=10)

        match = self._match("in play", "meera", "other")
        self._play("other is waiting for a rival", match, stop=15, then=[RESIGN])
        self._play("meera is playing a match", match, stop=5)

    def monday_noon(self):
        super().monday_noon()
        wait_for_packing(self._server)
        evidence = "SELECT evidence FROM operations_flag WHERE game_id = %s"
        self.flags = [text for (text,) in query(self._server, evidence, self.games["asha won today"]["id"])]

    def _bot(self, who):
        return Program(self._server.url, self.tokens[who]) if who in self.tokens else super()._bot(who)

    def _club(self, key, owner, **terms):
        self.clubs[key] = self._post(owner, "/api/clubs", suits=1, **terms)
        return self.clubs[key]

    def _join_club(self, who, club, **name):
        self._post(who, "/api/clubs/join", invite=club["invite"], **name)

    def _tournament(self, key, host, entrants, **terms):
        made = self._post(host, "/api/tournaments", title=f"The {key} cup", suits=1, minutes=30, **terms)
        self.tournaments[key] = made
        for who in entrants:
            self._post(who, f"/api/tournaments/{made['code']}/join", name=f"{who.title()} of the cup")

    def _round(self, key, host):
        """Start the next round, and give the body that starts a game in it."""
        path = f"/api/tournaments/{self.tournaments[key]['code']}"
        eventually(lambda: not self._bot(host).get(path).json()["playing"])
        started = self._once_dealt(host, f"{path}/start")
        challenge = self._bot(host).get(f"/api/challenges/{started['round']}").json()
        self.challenges[f"round {started['number']} of {key}"] = challenge
        return {"challenge": started["round"]}

    def _match(self, name, *players, **terms):
        for who in players:
            self.challenges[f"a match: {name}"] = match = self._once_dealt(who, "/api/matches", suits=1, **terms)
        return {"challenge": match["code"]}

    def _once_dealt(self, who, path, **body):
        def answer():
            response = self._bot(who).post(path, body)
            return response.status_code != 503 and response.raise_for_status().json()

        return eventually(answer)

    def _settle_a_rating(self):
        """Only a rating that is no longer provisional is on the board. Short draws with many rivals settle one."""
        for number in range(60):
            if (own := self._bot("regular").get("/api/ratings/1").json()["you"]) and not own["provisional"]:
                self._bots = {who: bot for who, bot in self._bots.items() if not who.startswith("partner")}
                return
            pair = ("regular", f"partner{number // 3}")
            match = [self._once_dealt(who, "/api/matches", suits=1) for who in pair][-1]
            for who in pair:
                self._bot(who).play(self._bot(who).start(challenge=match["code"]), [DEAL, RESIGN])
        raise AssertionError("the rating never settled")

    def _send_casual(self, name, deal, stop):
        who, actions = name.split()[0], self._server.winning_line(deal["id"])[:stop]
        actions = actions if stop is None else [DEAL, UNDO, *actions]
        times = [1500 * seq for seq in range(len(actions))]
        body = {"id": "".join(name.split()), "deal": deal["id"], "actions": actions, "times_ms": times, "hints": 1}
        self.casual[name] = body
        game = self._post(who, "/api/casual/games", **body)["game"]
        self.games[name] = self._bot(who).get(f"/api/games/{game}").json()

    def _use_browsers(self):
        root, game = Path(self._server.program[-1]).parent, self.games["phone has unsent moves"]
        given = {
            "url": self._server.url,
            "data": str(self._server.data),
            "database": self._server.env.get("DATABASE_URL"),
            "cookies": self._bot("phone").cookies,
            "game": game,
            "account": [ACCOUNTS["meera"], PASSWORD],
        }
        command = [sys.executable, Path(__file__).with_name("second_browsers.py"), json.dumps(given)]
        env = os.environ | {"PYTHONPATH": str(root)}
        self.browsers = json.loads(subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout)
