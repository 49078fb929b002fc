"""A daily's table and result say which clubs it counts in, and the clubs' tables agree."""

from tests.spiderhub.clubs.helpers import WIN, table
from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, UNDO, act, win, winning_line

WARNING = "It will earn no points in your strict clubs."


def clubs_of(person, game):
    summary = person.fetch(f"/api/games/{game['id']}")
    return [[club["name"] for club in summary[field]] for field in ("clubs", "strict_clubs_missed")]


def test_only_a_strict_clubs_members_are_warned_before_a_hint(asha, bala, person, club):
    asha.do(f"{club['api']}/change", strict=True)
    pages = [(each, each.start()) for each in (person(), bala, person())] + [(bala, bala.start(suits=2, daily="today"))]
    assert [WARNING in Page(each.get(game["url"])).text for each, game in pages] == [False, True, False, False]


def test_a_result_names_the_clubs_that_it_counts_in_and_those_that_it_missed(asha, bala, club):
    asha.do(f"{club['api']}/change", strict=True)
    bala.do("/api/clubs", name="Office", suits=1)
    act(helped := bala.start(), DEAL, UNDO, *winning_line(helped))
    assert clubs_of(bala, helped) == [["Office"], ["The Raos"]]
    assert clubs_of(asha, win(asha.start())) == [["The Raos"], []]
    assert table(asha, club) == [(1, "Asha", WIN), (2, "Mum", 0)]


def test_a_daily_outside_the_players_seasons_counts_in_no_club(asha, person, club, clock):
    clock.move_to("2026-12-31 23:00Z")
    hers, his = win(asha.start()), win((late := person()).start())
    clock.move_to("2027-01-01 00:30Z")
    late.do("/api/clubs/join", invite=club["invite"])
    asha.do(f"{club['api']}/change", strict=True, **{"from": "2027-01-04"})
    assert (clubs_of(asha, hers), clubs_of(late, his)) == ([["The Raos"], []], [[], []])
    assert clubs_of(asha, win(asha.start())) == [[], []]


def test_a_guest_who_follows_a_summary_in_another_browser_has_a_way_in(person, club):
    assert "/accounts/code/" in Page(person().get(club["url"])).links
