"""A crowd asks for matches on two workers."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.server import Bot, eventually, query


def ask_at_once(bots):
    """Each bot's match once it has started. As a client should, a bot that is told to ask again does so."""
    together = threading.Barrier(len(bots))

    def answer(bot):
        response = bot.post("/api/matches", {"suits": 1})
        return response.status_code != 503 and response.raise_for_status().json()

    def ask(bot):
        together.wait()
        return eventually(lambda: answer(bot))

    with ThreadPoolExecutor(len(bots)) as threads:
        codes = [match["code"] for match in threads.map(ask, bots)]
    return [
        eventually(lambda bot=bot, code=code: started(bot.get(f"/api/challenges/{code}").json()))
        for bot, code in zip(bots, codes, strict=True)
    ]


def started(match):
    return match["starts_in_ms"] is not None and match


def assert_one_match_each(server, matches):
    """Gives how many were against a house bot."""
    names = [next(entry["name"] for entry in match["entries"] if entry["you"]) for match in matches]
    seats = Counter(
        name
        for (name,) in query(
            server, "SELECT username FROM challenges_seat JOIN accounts_player AS p ON p.id = player_id"
        )
    )
    assert [seats[name] for name in set(names)] == [1] * len(matches)
    assert {len(match["entries"]) for match in matches} == {2}
    return sum(entry["bot"] for match in matches for entry in match["entries"])


def test_everyone_who_asks_at_once_gets_exactly_one_match(site):
    bots = [Bot(site.url, source=f"127.0.1.{number}") for number in range(1, 21)]
    assert_one_match_each(site.servers[0], ask_at_once(bots))
