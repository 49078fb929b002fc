"""Friends who have finished a daily run beside its table."""

from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.moderation.strikes import set_struck
from spiderhub.rivals.ghosts import MOST
from tests.spiderhub.pages import Page
from tests.spiderhub.people import RESIGN, act, post_all
from tests.spiderhub.rivals.helpers import FAR, SHORT, befriend, play


def ghosts_in(person, game):
    """The page has room for them just when there are some."""
    found = person.fetch(f"/api/games/{game['id']}/ghosts")["ghosts"]
    assert bool(Page(person.get(game["url"])).find("section", id="rivals")) == bool(found)
    return found


def test_a_friend_who_has_finished_is_a_ghost_of_counts_alone(asha, bala):
    mine, theirs = asha.start(), play(bala, FAR, resign=False)
    befriend(asha, bala)
    assert ghosts_in(asha, mine) == []
    act(theirs, RESIGN)
    [ghost] = ghosts_in(asha, mine)
    assert set(ghost) == {"name", "status", "runs", "turned", "moves", "elapsed_ms", "ghost"}
    assert (ghost["name"], ghost["ghost"][0]) == (bala.player.username, [0, 0, 0])
    assert ghost["ghost"][-1][1:] == [ghost["runs"], ghost["turned"]] != [0, 0]


def test_nobody_struck_banned_unfriended_or_unknown_is_a_ghost(asha, person):
    mine, (struck, banned, former, stranger) = asha.start(), (others := [person() for _ in range(4)])
    games = [play(other, SHORT) for other in others]
    for friend in (struck, banned, former):
        befriend(asha, friend)
    assert stranger.player.username not in [ghost["name"] for ghost in ghosts_in(asha, mine)]
    set_struck([games[0]["id"]], True)
    Player.objects.filter(pk=banned.player.pk).update(is_active=False)
    assert [ghost["name"] for ghost in ghosts_in(asha, mine)] == [former.player.username]
    friends.unfriend(asha.player, former.player)
    assert ghosts_in(asha, mine) == []


def test_only_a_ranked_daily_has_ghosts(asha, bala):
    seed = {"suits": 1, "seed": "tea"}
    for which in ({}, seed):
        play(bala, SHORT, **which)
    play(asha, SHORT)
    befriend(asha, bala)
    assert (ghosts_in(asha, asha.start()), ghosts_in(asha, asha.start(**seed))) == ([], [])


def test_of_many_friends_the_few_who_were_met_most_are_chosen(asha, person, clock):
    *others, regular = everyone = [person() for _ in range(MOST + 1)]
    play(asha, SHORT)
    play(regular, SHORT)
    clock.shift(timedelta(days=1))
    for friend in everyone:
        play(friend, FAR)
        befriend(asha, friend)
        clock.shift(1)
    post_all()
    names = [ghost["name"] for ghost in ghosts_in(asha, asha.start())]
    assert names == [friend.player.username for friend in (regular, *others[: MOST - 1])]


def test_a_player_with_no_friend_pays_nothing_for_ghosts(asha, bala):
    def queries():
        with CaptureQueriesContext(connection) as made:
            asha.get(game["url"])
        return len(made)

    game = asha.start()
    bala.start()
    alone = queries()
    befriend(asha, bala)
    asha.get("/")
    assert queries() == alone + 1
