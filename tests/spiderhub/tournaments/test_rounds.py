from datetime import timedelta

import pytest
from django.utils import timezone

from spiderhub.challenges import finishing
from spiderhub.challenges.models import Challenge
from spiderhub.tournaments import entering, rounds
from spiderhub.tournaments.models import HOST_GONE_AFTER
from spiderhub.tournaments.tables import points_by_place
from tests.spiderhub.pages import Page
from tests.spiderhub.people import differences, refusal
from tests.spiderhub.threads import at_once, tabs
from tests.spiderhub.tournaments.helpers import COUNTDOWN, begin, hold, path, play, table


def test_a_round_gives_one_for_playing_one_for_each_rival_beaten_and_half_for_a_tie():
    assert points_by_place([1, 2, 2, 4]) == {1: 4, 2: 2.5, 4: 1}
    assert points_by_place([1]) == {1: 1}


def test_points_add_up_over_rounds_with_a_latecomer_and_a_dropout(asha, bala, chitra, person, tournament, clock):
    assert (tournament["round"], tournament["over"]) == (None, False)
    code, late = begin(asha, tournament, clock), person()
    late.do(path(tournament, "join"), name="Dev")
    assert refusal(late.send("/api/games", challenge=code)) == (403, "forbidden")
    play(asha, code, 15), play(bala, code, 15)
    assert {points for _, _, points in table(asha, tournament)} == {0}
    play(chitra, code, 30)
    assert table(late, tournament) == [(1, "Chitra", 3), (2, "Asha", 1.5), (2, "Bala", 1.5), (4, "Dev", 0)]
    assert asha.fetch(f"/api/challenges/{code}")["entries"][0]["name"] == "Chitra"
    assert "2 Asha 1½ 1½" in Page(late.get(tournament["url"])).text

    second = begin(asha, tournament, clock)
    assert refusal(person().send(path(tournament, "join"))) == (409, "tournament_over")
    play(late, second, 30), play(asha, second, 15), play(bala, second, 1)
    clock.shift(finishing.ABSENT_AFTER)
    finishing.finish_next()
    ended = asha.fetch(path(tournament))
    assert (ended["over"], ended["round"], ended["table"][2]["rounds"]) == (True, second, [None, 3])
    assert table(asha, tournament) == [(1, "Asha", 3.5), (2, "Chitra", 3), (2, "Dev", 3), (4, "Bala", 2.5)]
    assert refusal(asha.send(path(tournament, "start"))) == (409, "tournament_over")
    assert (asha.player.friends.count(), differences()) == (0, [])


@pytest.mark.django_db(transaction=True)
def test_starting_from_two_tabs_or_twice_starts_one_round(asha, person, tournament):
    codes = at_once([lambda tab=tab: tab.do(path(tournament, "start"))["round"] for tab in tabs(asha, person, 2)])
    assert {*codes, asha.do(path(tournament, "start"))["round"]} == {Challenge.objects.get().pk}


@pytest.mark.parametrize("how", ["time", "cut", "end"])
def test_games_stand_as_they_are_when_a_round_is_stopped(asha, bala, tournament, clock, how):
    code = asha.do(path(tournament, "start"))["round"]
    assert refusal(asha.send(path(tournament, "cut"))) == (409, "not_started")
    clock.shift(COUNTDOWN)
    play(asha, code, 1, resign=False), play(bala, code, 15, resign=False)
    clock.shift(timedelta(minutes=10)) if how == "time" else asha.do(path(tournament, how))
    assert table(bala, tournament) == [(1, "Bala", 2), (2, "Asha", 1), (3, "Chitra", 0)]
    assert (bala.fetch(path(tournament))["over"], differences()) == (how == "end", [])


def test_with_a_start_time_rounds_start_by_themselves_until_one_is_not_played(asha, bala, clock):
    made = hold(asha, rounds=3, starts_at=(timezone.now() + timedelta(hours=2)).isoformat(), strict=True)
    bala.do(path(made, "join"))

    def after(wait):
        clock.shift(wait)
        finishing.finish_next(), rounds.run_next()
        return bala.fetch(path(made))

    assert after(timedelta(hours=1))["round"] is None
    assert refusal(bala.send(path(made, "start"))) == (403, "not_host")
    code = after(timedelta(hours=1))["round"]
    clock.shift(COUNTDOWN)
    assert play(bala, code, 1)["strict_required"]
    assert (after(timedelta(minutes=10))["playing"], after(rounds.BREAK)["number"]) == (False, 2)
    assert after(timedelta(minutes=11))["next_at"] is None
    assert bala.do(path(made, "start"))["number"] == 3


def test_once_the_host_has_gone_any_player_may_start(asha, bala, person, tournament, clock, connect):
    clock.shift(HOST_GONE_AFTER)
    here = connect(asha, tournament["socket"])
    assert here.reply()["anyone_may_start"]
    here.send({"type": "ping"})
    here.until(lambda message: message["type"] == "pong")
    assert refusal(bala.send(path(tournament, "start"))) == (403, "not_host")
    clock.shift(HOST_GONE_AFTER)
    (stranger := person()).start()
    assert refusal(stranger.send(path(tournament, "start"))) == (403, "not_host")
    code = bala.do(path(tournament, "start"))["round"]
    assert here.until(lambda message: message.get("playing"))["game"] == asha.start(challenge=code)["id"]
    assert connect(stranger, tournament["socket"]).until(lambda message: message["playing"])["game"] is None


def test_a_host_who_left_their_page_open_holds_nobody_for_long(asha, bala, tournament, clock):
    begin(asha, tournament, clock)
    asha.do(path(tournament, "cut"))
    for minutes, status in ((14, 403), (2, 200)):
        clock.shift(timedelta(minutes=minutes))
        rounds.mark_present(tournament["code"], asha.player.pk)
        assert bala.send(path(tournament, "start")).status_code == status


def test_a_tournament_that_everyone_has_left_ends_by_itself(asha, tournament, clock):
    assert tournament["url"] in Page(asha.get("/")).links
    clock.shift(entering.LOBBY_LASTS)
    rounds.run_next()
    assert tournament["url"] not in Page(asha.get("/")).links
    assert "ended before it began" in Page(asha.get(tournament["url"])).text


def test_one_who_sits_out_keeps_their_points_and_can_come_back(asha, bala, chitra, tournament, clock):
    chitra.do(path(tournament, "leave"))
    code = begin(asha, tournament, clock)
    play(asha, code, 1), play(bala, code, 15)
    for each in (asha, bala):
        each.do(path(tournament, "leave"))
    assert refusal(asha.send(path(tournament, "start"))) == (409, "nobody_entered")
    bala.do(path(tournament, "join"))
    assert table(asha, tournament) == [(1, "Bala", 2), (2, "Asha", 1)]
    assert len(asha.fetch(f"/api/challenges/{begin(asha, tournament, clock)}")["entries"]) == 1


def test_joining_takes_a_free_name_and_a_free_place(bala, person, tournament, monkeypatch):
    assert refusal(person().send(path(tournament, "join"), name=" BALA ")) == (409, "name_taken")
    assert refusal(person().send(path(tournament, "join"), name="admin")) == (400, "bad_name")
    monkeypatch.setattr(entering, "MAX_PLAYERS", 3)
    assert refusal((late := person()).send(path(tournament, "join"))) == (409, "tournament_full")
    assert (bala.do(path(tournament, "join"), name="<b>मम्मी")["table"][1]["name"], late.player) == ("<b>मम्मी", None)
    assert "<b>मम्मी" not in bala.get(tournament["url"]).text
    assert bala.generic("POST", path(tournament, "join")).status_code == 200


def test_a_member_holds_one_for_a_club_which_it_outlives(asha, bala, chitra):
    club = asha.do("/api/clubs", name="Sharmas", suits=1)
    bala.do("/api/clubs/join", invite=club["invite"], name="Mum")
    new = f"/tournaments/new/?club={club['id']}"
    assert (new in Page(bala.get(club["url"])).links, chitra.get(new).status_code) == (True, 403)
    assert Page(bala.get(new)).find("input", name="name", value="Mum")
    made = hold(bala, club=club["id"], name=None)
    assert (made["table"][0]["name"], made["url"] in Page(asha.get(club["url"])).links) == ("Mum", True)
    terms = {"title": "Ours", "suits": 1, "rounds": 1, "minutes": 5, "club": club["id"]}
    assert (refusal(chitra.send("/api/tournaments", **terms)), chitra.player) == ((403, "members_only"), None)
    for member in (asha, bala):
        member.do(f"/api/clubs/{club['id']}/leave")
    assert len(chitra.do(path(made, "join"))["table"]) == 2


@pytest.mark.parametrize(
    "terms",
    [{"title": " "}, {"title": "a\0"}, {"rounds": 11}, {"minutes": 0}, {"starts_at": "2020-01-01T10:00:00"}],
)
def test_bad_terms_make_nothing(asha, terms):
    response = asha.send("/api/tournaments", **({"title": "Holi", "suits": 1, "rounds": 1, "minutes": 5} | terms))
    assert (response.status_code, asha.player) == (400, None)
