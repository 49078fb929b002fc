from concurrent.futures import Future
from datetime import datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing
from spiderhub.challenges.models import Challenge
from spiderhub.core import process_pools
from spiderhub.deals import generation, lookup, stock
from spiderhub.matches import pairing, skill, verdicts
from spiderhub.matches.models import Match
from tests.spiderhub.matches.helpers import against_a_bot, ask, beat, give_rating, pair, play, read
from tests.spiderhub.people import Person, refusal
from tests.spiderhub.threads import at_once, tabs


def rated(person, mu, sigma=80):
    person.start()
    give_rating(person.player, mu, sigma)
    return person


def test_two_who_ask_share_one_strict_match_and_one_start(asha, bala):
    lobby = ask(asha, suits=2)
    assert (lobby["starts_in_ms"], lobby["entries"], lobby["free_seats"], lobby["can_start"]) == (None, [], 0, False)
    assert asha.do("/api/matches", suits=2)["code"] == lobby["code"]
    match = ask(bala, suits=2)
    assert (match["code"], match["rated"], match["strict"], match["deal"]["par"]) == (lobby["code"], True, True, None)
    assert match["starts_in_ms"] > 0
    assert [entry["bot"] for entry in match["entries"]] == [False, False]
    assert datetime.fromisoformat(match["closes_at"]) - Challenge.objects.get().starts_at == timedelta(minutes=25)
    assert asha.start(challenge=match["code"])["strict_required"]
    assert (asha.player.friends.count(), Match.objects.get().asked_from) == (0, "")


def test_a_pair_takes_one_deal_from_stock_and_few_statements(asha, bala, monkeypatch):
    generation.generate(stock.spec_for_stock(1, private=True, shortened=False), process_pools.JOBS)
    monkeypatch.delattr(lookup, "restock")
    # PostgreSQL takes one more, for a lock.
    lock = connection.vendor == "postgresql"
    for visitor, most in ((asha, 22 + lock), (bala, 28 + lock)):
        with CaptureQueriesContext(connection) as queries:
            visitor.do("/api/matches", suits=1)
        assert sum("SAVEPOINT" not in query["sql"] for query in queries) <= most


def test_a_player_who_keeps_staying_away_gets_a_bot_for_an_hour(asha, bala, clock):
    for _ in range(pairing.NO_SHOWS):
        play(asha, pair(asha, bala, clock), 1)
        clock.shift(finishing.ABSENT_AFTER)
        verdicts.void_for_the_absent(), finishing.finish_next()
    waiting, apart = ask(asha), ask(bala)
    assert (apart["rated"], sorted(entry["bot"] for entry in apart["entries"])) == (True, [False, True])
    assert read(asha, waiting)["starts_in_ms"] is None
    clock.shift(timedelta(seconds=5))
    play(bala, apart, 1)
    clock.shift(pairing.NO_SHOWS_COUNT_FOR)
    assert ask(asha)["code"] == ask(bala)["code"]


def test_after_ten_seconds_the_nearest_bot_takes_the_seat(asha, clock):
    match = ask(rated(asha, skill.of_bot(1, 4).mu + 5))
    assert pairing.seat_bots()
    assert read(asha, match)["starts_in_ms"] is None
    clock.shift(pairing.BOT_AFTER)
    pairing.seat_bots()
    [bot] = [entry for entry in read(asha, match)["entries"] if not entry["you"]]
    assert (bot["name"], bot["bot"], bot["level"], read(asha, match)["rated"]) == ("Wolf (bot)", True, 4, True)
    assert not pairing.seat_bots()


def test_a_player_meets_the_nearest_of_those_who_are_near(person):
    low, high, middle, far = (rated(person(), mu) for mu in (1300, 1700, 1520, 2400))
    lobbies = [ask(each)["code"] for each in (low, high, far)]
    assert len(set(lobbies)) == 3
    assert ask(middle)["code"] == lobbies[1]


def test_suit_counts_and_bot_accounts_have_queues_of_their_own(person):
    program, other = person(), person()
    for each in (program, other):
        each.start()
        Player.objects.filter(pk=each.player.pk).update(is_bot=True)
    codes = [ask(person())["code"], ask(person(), suits=2)["code"], ask(program)["code"]]
    assert len(set(codes)) == 3
    assert ask(other)["code"] == codes[2]


def test_two_people_at_one_address_play_unrated(asha):
    ask(asha)
    match = ask(Person(REMOTE_ADDR=asha.defaults["REMOTE_ADDR"]))
    assert (len(match["entries"]), match["rated"], match["unrated"]) == (2, False, "same_address")


def test_two_people_meet_in_three_rated_matches_a_day(asha, bala, clock):
    assert [beat(asha, bala, clock)["unrated"] for _ in range(4)] == [None, None, None, "met_often"]
    assert asha.fetch("/api/ratings/1")["you"]["matches"] == 3
    clock.shift(timedelta(days=1))
    assert pair(bala, asha, clock)["rated"]


def test_a_chosen_bot_starts_at_once_and_is_practice(asha, bala):
    ask(bala)
    match = ask(asha, bot=5)
    assert (match["unrated"], {entry["level"] for entry in match["entries"]}) == ("practice", {None, 5})
    assert not asha.player.ratings.exists()


def test_waiting_can_be_cancelled_until_the_start(asha, bala, clock):
    lobby = ask(asha)
    assert asha.do(f"/api/challenges/{lobby['code']}/leave")["unrated"] == "cancelled"
    assert (match := pair(bala, asha, clock))["code"] != lobby["code"]
    assert refusal(asha.send(f"/api/challenges/{match['code']}/leave")) == (409, "under_way")


def test_asking_for_something_else_replaces_a_wait_but_not_a_game_in_play(asha, bala, clock):
    lobby = ask(asha, suits=2)
    match = pair(asha, bala, clock)
    assert not read(asha, lobby)["open"]
    assert ask(asha, suits=4)["code"] == ask(asha, bot=1)["code"] == match["code"]
    play(asha, match, 1)
    assert asha.do("/api/matches", suits=1)["code"] == match["code"]
    assert ask(asha)["code"] == asha.do("/api/matches", suits=1)["code"] != match["code"]


def test_a_lobby_that_outlived_its_server_takes_nobody(asha, bala, clock):
    lobby = ask(asha)
    clock.shift(pairing.LOBBY_LASTS)
    assert not pairing.seat_bots()
    assert ask(bala)["code"] != lobby["code"] != ask(asha)["code"]


@pytest.mark.parametrize("verb", ["join", "reserve", "start", "close", "end", "invite", "rematch", "bot"])
def test_a_matchs_code_opens_none_of_a_challenges_doors(asha, bala, verb):
    lobby = ask(asha)
    bala.start()
    for each in (asha, bala):
        assert refusal(each.send(f"/api/challenges/{lobby['code']}/{verb}", friend="x")) == (403, "forbidden")


def test_a_match_is_in_no_inbox(asha, clock):
    match = against_a_bot(asha, clock)
    assert match["code"] not in asha.get("/friends/").text


@pytest.mark.parametrize("body", [{}, {"suits": 3}, {"suits": 1, "bot": 0}, {"suits": 1, "bot": 6}])
def test_a_bad_request_makes_no_guest(asha, body):
    assert (refusal(asha.send("/api/matches", **body)), asha.player) == ((400, "malformed"), None)


def test_a_visitor_who_gets_no_deal_in_time_is_told_to_ask_again_and_is_no_guest(asha, monkeypatch):
    monkeypatch.setattr(lookup, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(generation, "generate_in_background", lambda *args: Future())
    monkeypatch.setattr(lookup, "_spare", [])
    assert (refusal(asha.send("/api/matches", suits=1)), Player.objects.count()) == ((503, "preparing"), 0)


@pytest.mark.django_db(transaction=True)
def test_tabs_that_ask_at_once_get_one_match(asha, person):
    asha.start()
    asking = [lambda tab=tab: ask(tab)["code"] for tab in tabs(asha, person, 3)]
    assert len(set(at_once(asking))) == 1
