from tests.spiderhub.accounts.helpers import friend_link
from tests.spiderhub.people import RESIGN, act, winning_line

FAR, SHORT = 15, 1
"""The first `FAR` actions of a winning line turn more cards than the first `SHORT`."""


def befriend(one, other):
    assert one.post(friend_link(other)).status_code == 302


def play(person, actions, *, resign=True, **which):
    """The first `actions` of the winning line, on today's one-suit daily unless `which` names another deal."""
    game = person.start(**which)
    return act(game, *winning_line(game)[:actions], *[RESIGN] * resign)


def tallies(person):
    """Won, lost, drawn and streak, by name."""
    found = person.fetch("/api/me/rivals")["rivals"]
    return {each["name"]: (each["won"], each["lost"], each["drawn"], each["streak"]) for each in found}


def rivals_on(person, game):
    return person.fetch(f"/api/games/{game['id']}")["rivals"]
