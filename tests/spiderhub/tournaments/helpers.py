from datetime import timedelta

from tests.spiderhub.people import RESIGN, act, winning_line

COUNTDOWN = timedelta(seconds=5)


def hold(host, **terms):
    usual = {"title": "Diwali evening", "suits": 1, "rounds": 2, "minutes": 10, "name": "Asha"}
    return host.do("/api/tournaments", **(usual | terms))


def path(tournament, verb=""):
    return f"/api/tournaments/{tournament['code']}/{verb}".rstrip("/")


def begin(host, tournament, clock):
    """The code of a round whose countdown is over."""
    code = host.do(path(tournament, "start"))["round"]
    clock.shift(COUNTDOWN)
    return code


def play(person, code, actions, *, resign=True):
    """The first `actions` of the winning line. 1, 15 and 30 of them each get further than the last."""
    game = person.start(challenge=code)
    return act(game, *winning_line(game)[:actions], *[RESIGN] * resign)


def table(person, tournament):
    return [(row["rank"], row["name"], row["points"]) for row in person.fetch(path(tournament))["table"]]
