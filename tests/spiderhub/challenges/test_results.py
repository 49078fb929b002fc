"""A challenge finishes once, and only a strike moves anyone after that."""

from datetime import timedelta

import pytest
from django.utils import timezone

from spiderhub.challenges import finishing, results, seats
from spiderhub.challenges.models import Challenge, Result
from spiderhub.moderation.strikes import set_struck
from spiderhub.play import ending
from spiderhub.players.deleting import delete_player
from spiderhub.players.editing import amend
from spiderhub.players.merging import merge
from tests.spiderhub.challenges.test_challenges import path
from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, differences, give_up, refusal, win, winning_line


def places(viewer, challenge, *fields):
    entries = viewer.fetch(path(challenge))["entries"]
    return [tuple(entry[name] for name in ("place", *fields)) for entry in entries]


@pytest.fixture
def race(asha, bala, clock):
    """Finished. Asha won first, and Bala later in fewer moves."""
    race = asha.challenge(race=True)
    bala.do(path(race, "join"))
    asha.do(path(race, "start"))
    clock.shift(seats.COUNTDOWN)
    race["hers"] = win(act(asha.start(challenge=race["code"]), DEAL, UNDO))
    clock.shift(timedelta(minutes=10))
    race["his"] = win(bala.start(challenge=race["code"]))
    return race


def test_a_races_faster_winner_is_first_everywhere_though_she_used_more_moves(asha, bala, race):
    hers, his = asha.fetch(f"/api/games/{race['hers']['id']}"), bala.fetch(f"/api/games/{race['his']['id']}")
    assert [(game["challenge"]["place"], game["entry"]["place"]) for game in (hers, his)] == [(1, 1), (2, 2)]
    assert ("rank 1 of 2\n" in hers["share"], "rank 2 of 2\n" in his["share"]) == (True, True)
    page = Page(asha.get(race["deal"]["url"]))
    assert ("Your place in the race 1" in page.text, "Your rank" in page.text) == (True, False)
    assert page.find("button", **{"data-share": hers["id"]})


@pytest.mark.parametrize(
    "leave", [delete_player, lambda player: amend(player, is_active=False)], ids=["deleted", "banned"]
)
def test_places_stay_when_the_winner_goes(asha, bala, race, leave):
    leave(asha.player)
    assert places(bala, race, "name", "game", "you") == [
        (1, "a former player", None, False),
        (2, bala.player.username, race["his"]["id"], True),
    ]
    assert "A former player won." in Page(bala.get(race["url"])).text
    assert "rank 2 of 2" in bala.fetch(f"/api/games/{race['his']['id']}")["share"]
    assert differences() == []


def test_places_stay_when_one_racer_logs_in_as_the_other(asha, bala, race):
    merge(bala.player, asha.player)
    assert places(bala, race, "game", "you") == [(1, race["hers"]["id"], True), (2, race["his"]["id"], True)]


def test_a_strike_moves_the_others_up_for_good_and_a_restore_moves_them_back(asha, bala, race):
    set_struck([race["hers"]["id"]], True)
    assert places(bala, race, "you") == [(1, True)]
    set_struck([race["hers"]["id"]], False)
    assert places(bala, race, "you") == [(1, False), (2, True)]
    set_struck([race["hers"]["id"]], True)
    delete_player(asha.player)
    assert (places(bala, race, "you"), differences()) == ([(1, True)], [])


@pytest.mark.parametrize("notice", [finishing.finish_next, lambda: None], ids=["by the sweep", "late"])
def test_a_friendly_challenge_stands_as_at_its_deadline(asha, bala, clock, notice):
    challenge = asha.challenge(seed="mango", seats=2, hours=1)
    hers, his = (player.start(challenge=challenge["code"]) for player in (asha, bala))
    line = winning_line(hers)
    win(act(hers, DEAL, UNDO))
    act(his, *line[:10])
    before = places(asha, challenge, "game", "moves", "turned", "score")
    clock.shift(timedelta(hours=2))
    notice()
    act(his, *line[10:])
    assert places(asha, challenge, "game", "moves", "turned", "score") == before
    assert places(asha, challenge, "status") == [(1, "won"), (2, "expired")]
    assert (asha.board(hers)["you"]["rank"], differences()) == (2, [])
    assert "2 of 2 in the challenge" in bala.fetch(f"/api/games/{his['id']}")["share"]


def test_a_game_begun_after_the_deadline_is_no_entry(asha, clock):
    challenge = asha.challenge(seed="mango", hours=1)
    clock.shift(timedelta(hours=2))
    game = win(asha.start(suits=1, seed="mango"))
    assert (places(asha, challenge), asha.fetch(f"/api/games/{game['id']}")["challenge"]) == ([], None)


def test_deleting_an_account_first_finishes_what_was_due(asha, bala, clock):
    challenge = asha.challenge(seats=3, hours=1)
    win(asha.start(challenge=challenge["code"])), give_up(bala.start(challenge=challenge["code"]))
    clock.shift(timedelta(hours=2))
    delete_player(asha.player)
    assert places(bala, challenge, "former") == [(1, True), (2, False)]


def test_nobody_wins_with_no_move(asha, bala):
    challenge = asha.challenge(seats=2)
    for player in (asha, bala):
        act(player.start(challenge=challenge["code"]), RESIGN)
    assert places(asha, challenge, "rank") == [(None, 1), (None, 2)]
    text = Page(asha.get(challenge["url"])).text
    assert ("nobody won" in text, "came first" in text) == (True, False)


def test_equal_results_share_a_place(asha, bala, person, clock):
    challenge = asha.challenge(seats=4)
    for player, actions in ((asha, [DEAL]), (bala, [DEAL]), (person(), [DEAL, UNDO]), (person(), [])):
        game = act(player.start(challenge=challenge["code"]), *actions)
        clock.shift(5)
        act(game, RESIGN)
    assert sorted(place or 0 for (place,) in places(asha, challenge)) == [0, 1, 1, 3]
    assert "You share first place!" in Page(bala.get(challenge["url"])).text


def test_finishing_again_changes_nothing(race):
    before = list(Result.objects.values()), Challenge.objects.values().get()
    finishing.catch_up(Challenge.objects.get())
    assert (list(Result.objects.values()), Challenge.objects.values().get()) == before
    assert len(before[0]) == 2


def test_an_expiry_finishes_the_challenge_with_nobody_looking(asha, clock):
    act(asha.start(challenge=asha.challenge(hours=1)["code"]), DEAL)
    clock.shift(timedelta(hours=1))
    ending.expire_next()
    assert [(row.place, row.counts.status) for row in results.stored(Challenge.objects.get())] == [(1, "expired")]


@pytest.mark.parametrize("moment", ["2026-12-26 00:01Z", "2026-12-26 03:00Z"])
def test_a_challenge_on_a_daily_that_is_over_gets_fresh_cards(asha, bala, clock, moment):
    daily = win(asha.start(suits=2, daily="today"))
    clock.move_to(moment)
    challenge = asha.do("/api/challenges", game=daily["id"], seats=2)
    assert (challenge["open"], challenge["friendly"], challenge["deal"]["suits"]) == (True, False, 2)
    assert bala.start(challenge=challenge["code"])["ranked"]


def test_a_dailys_link_opened_after_midnight_says_why_and_offers_todays(asha, bala, clock):
    challenge = asha.challenge(game=win(asha.start())["id"])
    clock.move_to("2026-12-26 00:01Z")
    page = Page(bala.get(challenge["url"]))
    assert ("day is over" in page.text, bala.fetch(path(challenge))["open"]) == (True, False)
    assert page.find("button", **{"data-start-game": '{"suits": 1, "daily": "today"}'})


def test_what_has_closed_stays_closed_when_the_clock_steps_back(asha, bala, sit, clock):
    challenge = asha.challenge(hours=1)
    game = act(asha.start(challenge=challenge["code"]), DEAL)
    clock.shift(timedelta(hours=1, seconds=10))
    assert asha.fetch(f"/api/deals/{game['deal']['id']}/solution")["frames"]
    clock.shift(-120)
    assert timezone.now() < Challenge.objects.get().closes_at
    assert sit(asha, game).first["status"] == "expired"
    assert refusal(bala.send("/api/games", challenge=challenge["code"])) == (409, "challenge_closed")
    assert not bala.start(deal=game["deal"]["id"])["ranked"]


def test_the_audit_reports_a_doctored_result(race):
    Result.objects.filter(position=1).update(place=1, moves=1)
    assert [line.split(": ")[1][:14] for line in differences()] == [
        "its places do ",
        f"for game {race['his']['id'][:5]}",
    ]
