"""Whom a game in a challenge beat, as its result is told."""

from tests.spiderhub.people import RESIGN, act
from tests.spiderhub.rivals.helpers import FAR, SHORT, play


def verdicts(person, game):
    opponents = person.fetch(f"/api/games/{game['id']}")["challenge"]["opponents"]
    return [(each["name"], each["result"]) for each in opponents]


def test_each_opponent_is_judged_once_both_games_have_ended(asha, person):
    code = asha.challenge(seats=9)["code"]
    better, level, worse, idle = (person() for _ in range(4))
    mine = play(asha, FAR, resign=False, challenge=code)
    play(level, FAR, challenge=code)
    play(worse, SHORT, challenge=code)
    play(idle, 0, challenge=code)
    unfinished = play(better, 4 * FAR, resign=False, challenge=code)
    assert verdicts(asha, mine) == []
    act(mine, RESIGN)
    known = [(level.player.username, "drawn"), (worse.player.username, "won")]
    assert verdicts(asha, mine) == known
    act(unfinished, RESIGN)
    assert verdicts(asha, mine) == [(better.player.username, "lost"), *known]
