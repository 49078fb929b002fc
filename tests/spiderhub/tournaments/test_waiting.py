"""Nobody is left waiting for a round that will not come, or misses one that has."""

from datetime import timedelta

import pytest
from django.utils import timezone

from spiderhub.challenges import finishing
from spiderhub.tournaments import listing, rounds
from tests.spiderhub.pages import Page
from tests.spiderhub.tournaments.helpers import COUNTDOWN, begin, hold, path, play


def told(person, game):
    """The parts of the result panel that show."""
    parts = [named for _, named in Page(person.get(f"/games/{game['id']}/")).tags if "data-outlook" in named]
    return {part["data-outlook"] for part in parts if "hidden" not in part and " " not in part["data-outlook"]}


def test_a_rounds_result_says_what_comes_next_for_each_player(asha, bala, chitra, tournament, clock, connect):
    code = begin(asha, tournament, clock)
    games = {each: play(each, code, 1) for each in (asha, bala)}

    sockets = {each: connect(each, tournament["socket"]) for each in (asha, bala, chitra)}
    heard = {}

    def expect(*outlooks):
        """On each player's page as it loads, and on the socket of a page that is open."""
        for (each, game), outlook in zip(games.items(), outlooks, strict=True):
            assert told(each, game) == {outlook}
            while heard.get(each) != outlook:
                heard[each] = sockets[each].reply()["outlook"]

    expect("playing", "playing")
    games[chitra] = play(chitra, code, 15)
    expect("start", "host", "host")
    asha.do(path(tournament, "remove"), entrant=tournament["table"][1]["entrant"])
    chitra.do(path(tournament, "leave"))
    expect("start", "removed", "out")
    asha.do(path(tournament, "end"))
    expect("over", "over", "over")


def test_a_rounds_result_has_one_link_to_the_standings_after_the_hosts_start(asha, bala, chitra, tournament, clock):
    """The result panel makes the first choice that shows its main button."""
    code = begin(asha, tournament, clock)
    games = [play(each, code, 1) for each in (asha, bala, chitra)]
    pages = [Page(each.get(f"/games/{game['id']}/")) for each, game in zip((asha, bala), games, strict=False)]
    shown = [[named for _, named in page.tags if "hidden" not in named] for page in pages]
    ways_on = [[each.get("data-starts-round") or each.get("href") for each in tags] for tags in shown]
    start, standings = path(tournament, "start"), tournament["url"]
    assert [[way for way in ways if way in (start, standings)] for ways in ways_on] == [[start, standings], [standings]]


@pytest.fixture
def scheduled(asha, clock):
    """Its first round has just begun, with Asha alone."""
    made = hold(asha, starts_at=(timezone.now() + timedelta(hours=1)).isoformat(), minutes=30)
    clock.shift(timedelta(hours=1))
    rounds.run_next()
    clock.shift(COUNTDOWN)
    return asha.fetch(path(made))


def stage_after(minutes, person, tournament, clock):
    clock.shift(timedelta(minutes=minutes))
    finishing.finish_next(), rounds.run_next()
    state = person.fetch(path(tournament))
    return state["number"], state["playing"]


def test_a_round_that_nobody_plays_does_not_hold_up_a_latecomer(bala, scheduled, clock):
    assert stage_after(1, bala, scheduled, clock) == (1, True)
    bala.do(path(scheduled, "join"), name="Bala")
    stages = [stage_after(minutes, bala, scheduled, clock) for minutes in (0, 1, 2)]
    assert stages == [(1, True), (1, False), (2, True)]


def test_a_latecomer_waits_for_someone_who_plays_but_not_once_they_stop(asha, bala, scheduled, clock):
    assert stage_after(10, bala, scheduled, clock) == (1, True)
    game = play(asha, scheduled["round"], 15, resign=False)
    bala.do(path(scheduled, "join"), name="Bala")
    assert [stage_after(minutes, bala, scheduled, clock) for minutes in (4, 1)] == [(1, True), (1, False)]
    assert (bala.fetch(path(scheduled))["table"][0]["points"], told(asha, game)) == (1, {"scheduled"})


def test_a_latecomer_does_not_cut_off_someone_who_is_thinking_at_their_table(asha, bala, scheduled, clock, sit):
    sit(asha, asha.start(challenge=scheduled["round"])).close()
    game = play(asha, scheduled["round"], 1, resign=False)
    bala.do(path(scheduled, "join"), name="Bala")
    clock.shift(timedelta(minutes=10))
    sit(asha, game)
    assert stage_after(1, bala, scheduled, clock) == (1, True)


def test_a_table_that_opened_by_itself_holds_nobody_up(asha, bala, chitra, tournament, clock, sit):
    code = begin(asha, tournament, clock)
    sit(bala, bala.start(challenge=code)), play(asha, code, 1), play(chitra, code, 1)
    assert [stage_after(1, asha, tournament, clock) for _ in range(2)] == [(1, True), (1, False)]


def test_a_clubs_page_says_when_its_tournament_is_and_the_form_has_its_terms(asha):
    club = asha.do("/api/clubs", name="Sharmas", suits=2)
    assert "checked" in Page(asha.get(f"/tournaments/new/?club={club['id']}")).find("input", name="suits", value="2")[0]
    hold(asha, club=club["id"], starts_at="2026-12-26T18:30:00+00:00")
    page = Page(asha.get(club["url"]))
    assert page.find("time", datetime="2026-12-26T18:30:00+00:00")
    assert "Diwali evening Starts: 26 December, 18:30 UTC" in page.text


def test_the_home_page_hears_of_a_rounds_start_and_leads_to_its_game(asha, bala, tournament, clock):
    for _ in range(listing.LISTED):
        hold(bala)
    code = begin(asha, tournament, clock)
    game, home = bala.start(challenge=code), bala.get("/")
    assert f"tournament:{tournament['code']}" in home.context["live"].topics
    assert "Round 1 has begun Diwali evening" in Page(home).text
    play(bala, code, 1, resign=False)
    assert Page(bala.get("/")).links.count(game["url"]) == 1


def test_the_home_page_offers_a_clubs_tournament_until_it_is_too_late(asha, bala, clock):
    club = asha.do("/api/clubs", name="Sharmas", suits=1)
    bala.do("/api/clubs/join", invite=club["invite"])
    made = hold(asha, club=club["id"], rounds=1, starts_at="2026-12-26T18:30:00+00:00")
    assert "Diwali evening Tournament · Starts: 26 December, 18:30 UTC Join" in Page(bala.get("/")).text
    begin(asha, made, clock)
    assert made["url"] not in Page(bala.get("/")).links
