from datetime import timedelta

import pytest

from spiderhub.accounts.models import Player
from spiderhub.deals.models import Deal
from tests.spiderhub.people import DEAL, RESIGN, act, give_up, refusal, win


def inbox_of(person):
    return person.get("/friends/").context["inbox"]


def path(challenge, verb=""):
    return f"/api/challenges/{challenge['code']}" + (verb and f"/{verb}")


def test_a_private_challenge_closes_when_every_seat_has_finished_and_then_shows_its_seed(asha, bala, person):
    challenge = asha.challenge(seats=2)
    assert (challenge["friendly"], challenge["deal"]["seed"]) == (False, None)
    hers, his = win(asha.start(challenge=challenge["code"])), act(bala.start(challenge=challenge["code"].upper()), DEAL)
    during = bala.fetch(path(challenge))
    assert [(entry["rank"], entry["status"], entry["you"]) for entry in during["entries"]] == [
        (1, "won", False),
        (2, "playing", True),
    ]
    assert (during["open"], during["deal"]["seed"]) == (True, None)
    assert refusal(asha.get(f"/api/games/{hers['id']}/record")) == (403, "sealed")

    act(his, RESIGN)
    after, late = bala.fetch(path(challenge)), person()
    assert not after["open"]
    assert refusal(late.send("/api/games", challenge=challenge["code"])) == (409, "challenge_closed")
    assert late.fetch(f"/api/games/{hers['id']}/record")["result"]["status"] == "won"
    practice = late.start(suits=1, seed=after["deal"]["seed"])
    assert (practice["ranked"], practice["deal"]) == (False, after["deal"])


def test_a_full_challenge_leaves_no_guest_behind(asha, bala, person):
    code = asha.challenge(seats=2)["code"]
    bala.start(challenge=code)
    assert refusal(person().send("/api/games", challenge=code)) == (409, "challenge_full")
    assert (asha.start(challenge=code)["ranked"], Player.objects.count()) == (True, 2)


def test_an_open_private_deal_is_reached_only_through_a_seat(asha, bala):
    challenge = asha.challenge()
    game, seed = give_up(asha.start(challenge=challenge["code"])), Deal.objects.get().seed
    for door in ({"deal": challenge["deal"]["id"]}, {"suits": 1, "seed": seed}, {"game": game["id"], "at": 0}):
        assert refusal(bala.send("/api/games", **door)) == (403, "sealed")
    for source in ({"game": game["id"]}, {"suits": 1, "seed": seed}):
        assert refusal(asha.send("/api/challenges", **source)) == (403, "sealed")
    assert not asha.start(deal=challenge["deal"]["id"])["ranked"]


def test_the_deadline_expires_the_games_in_play(asha, clock):
    challenge = asha.challenge(hours=1)
    act(asha.start(challenge=challenge["code"]), DEAL)
    clock.shift(timedelta(hours=1))
    after = asha.fetch(path(challenge))
    assert (after["open"], after["entries"][0]["status"], after["free_seats"]) == (False, "expired", 0)
    assert after["deal"]["seed"]


def test_the_host_gives_up_the_free_seats_but_cuts_off_no_game(asha, bala, person):
    challenge = asha.challenge()
    give_up(asha.start(challenge=challenge["code"]))
    his = bala.start(challenge=challenge["code"])
    assert refusal(bala.send(path(challenge, "close"))) == (403, "not_host")
    assert asha.do(path(challenge, "close"))["open"]
    assert refusal(person().send("/api/games", challenge=challenge["code"])) == (409, "challenge_full")
    win(his)
    assert not asha.fetch(path(challenge))["open"]


def test_a_friendly_challenge_neither_opens_a_daily_nor_locks_a_seed(asha, bala):
    daily = give_up(asha.start())
    challenge = asha.challenge(game=daily["id"], seats=2)
    assert (challenge["friendly"], challenge["entries"][0]["game"]) == (True, daily["id"])
    give_up(bala.start(challenge=challenge["code"]))
    assert not asha.fetch(path(challenge))["open"]
    assert refusal(asha.get(f"/api/games/{daily['id']}/record")) == (403, "sealed")

    asha.challenge(seed="mango")
    assert bala.fetch(f"/api/games/{give_up(bala.start(suits=1, seed='mango'))['id']}/record")


def test_a_game_played_before_the_link_is_the_entry(asha, bala):
    earlier = win(bala.start())
    challenge = asha.challenge(game=give_up(asha.start())["id"], seats=2)
    assert not bala.start(challenge=challenge["code"])["ranked"]
    after = bala.fetch(path(challenge))
    assert (after["open"], after["entries"][0]["game"]) == (False, earlier["id"])


def test_a_friendly_daily_takes_no_new_player_after_midnight(asha, bala, clock):
    game = asha.start()
    code = asha.challenge(game=game["id"])["code"]
    clock.move_to("2026-12-26 00:01Z")
    assert refusal(bala.send("/api/games", challenge=code)) == (409, "challenge_closed")
    assert asha.start(challenge=code) == game


def test_only_ones_own_game_makes_a_challenge(asha, bala):
    bala.start()
    assert refusal(bala.send("/api/challenges", game=asha.start()["id"])) == (403, "forbidden")


@pytest.mark.parametrize(("seats", "friends"), [(10, 1), (11, 0)])
def test_a_small_challenge_makes_friends(asha, bala, seats, friends):
    bala.start(challenge=asha.challenge(seats=seats)["code"])
    assert asha.player.friends.count() == bala.player.friends.count() == friends


def test_a_direct_challenge_waits_in_a_friends_inbox_until_played(asha, bala):
    asha.start(), bala.start()
    name = bala.player.username
    assert refusal(asha.send("/api/challenges", suits=1, friend=name)) == (403, "not_friends")
    asha.player.friends.add(bala.player)
    challenge = asha.challenge(friend=name.upper())
    assert [(waiting.code, waiting.seated) for waiting in inbox_of(bala)] == [(challenge["code"], False)]
    game = bala.start(challenge=challenge["code"])
    assert [waiting.seated for waiting in inbox_of(bala)] == [True]
    give_up(game)
    assert inbox_of(bala) == []


def test_everyone_who_asks_for_a_rematch_gets_the_same_one(asha, bala, person):
    challenge = asha.challenge(suits=2, seats=5)
    bala.start(challenge=challenge["code"])
    assert refusal(person().send(path(challenge, "rematch"))) == (403, "forbidden")
    again = bala.do(path(challenge, "rematch"))
    assert (again["seats"], again["deal"]["suits"], again["friendly"]) == (5, 2, False)
    assert again["deal"]["id"] != challenge["deal"]["id"]
    assert asha.do(path(challenge, "rematch"))["url"] == asha.fetch(path(challenge))["rematch"] == again["url"]
    assert again["code"] in [waiting.code for waiting in inbox_of(asha)]


def test_watchers_see_arrivals_and_progress_as_counts(asha, bala, connect, sit):
    challenge = asha.challenge()
    watcher = connect(asha, challenge["socket"])
    assert watcher.reply()["entries"] == []
    game = bala.start(challenge=challenge["code"])
    watcher.until(lambda message: message["entries"])
    table = sit(bala, game)
    table.act(DEAL, 0), table.act(["undo"], 1)
    seen = watcher.until(lambda message: message["entries"][0]["undos"])
    assert (seen["entries"][0]["score"], "columns" in str(seen)) == (499, False)
