"""Who is in a season, when it ends, and which of its days count."""

from datetime import timedelta

import pytest

from spiderhub.clubs import seasons
from spiderhub.clubs.models import Season
from spiderhub.core.text import visible
from spiderhub.moderation.strikes import set_struck
from spiderhub.players.deleting import delete_player
from spiderhub.players.editing import amend
from spiderhub.players.merging import merge
from tests.spiderhub.accounts.helpers import ban, guest
from tests.spiderhub.clubs.helpers import WIN, champions, table
from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, differences, post_all, refusal, win, winning_line

NEXT_WEEK = {"from": "2026-12-28", "to": "2027-01-03"}


def stop_short(person):
    game = person.start()
    act(game, *winning_line(game)[:20], RESIGN)
    return person.fetch(f"/api/games/{game['id']}")["points"]


def close(clock, day="2027-01-01"):
    clock.move_to(f"{day} 02:01Z")
    post_all(), seasons.turn_next()


def past_table(person, club):
    lines = person.get(f"{club['url']}seasons/2026-12-01/").context["lines"]
    return [(row.name, row.points) for row, _ in lines]


@pytest.fixture
def behind(asha, bala, club):
    """Asha's points, in a December that Mum leads."""
    win(bala.start())
    return stop_short(asha)


@pytest.mark.parametrize("how", ["leaves", "is removed", "is banned", "is deleted", "logs in"])
def test_whoever_leads_at_midnight_is_champion_whatever_comes_before_the_close(
    asha, bala, person, club, behind, clock, how
):
    clock.move_to("2027-01-01 00:30Z")
    {
        "leaves": lambda: bala.do(f"{club['api']}/leave"),
        "is removed": lambda: asha.do(f"{club['api']}/remove", member=club["table"][1]["member"]),
        "is banned": lambda: ban(bala.player),
        "is deleted": lambda: delete_player(bala.player),
        "logs in": lambda: (bala.do(f"{club['api']}/leave"), merge(guest(person()).player, bala.player)),
    }[how]()
    name = None if how in ("is banned", "is deleted") else "Mum"
    assert past_table(asha, club) == [(name, WIN), ("Asha", behind)]
    assert table(asha, club) == [(1, "Asha", 0)]
    close(clock)
    assert past_table(asha, club) == [(name, WIN), ("Asha", behind)]
    assert (champions(asha, club), differences()) == ([(name, WIN)], [])


@pytest.mark.parametrize("banned_at", ["2026-12-31 23:30Z", "2027-01-01 00:30Z"])
def test_an_unban_restores_the_row(asha, bala, club, behind, clock, banned_at):
    clock.move_to(banned_at)
    ban(leader := bala.player)
    close(clock)
    assert champions(asha, club) == [("Asha", behind) if banned_at < "2027" else (None, WIN)]
    amend(leader, is_active=True), post_all()
    assert (champions(asha, club), past_table(asha, club)[0], differences()) == ([("Mum", WIN)], ("Mum", WIN), [])


def test_a_member_who_leaves_before_midnight_is_not_in_the_season(asha, bala, club, behind, clock):
    clock.move_to("2026-12-31 23:30Z")
    bala.do(f"{club['api']}/leave")
    close(clock)
    assert past_table(asha, club) == [("Asha", behind)]


def test_a_last_game_counts_for_one_who_left_while_playing_it_and_a_strike_still_does(asha, bala, club, clock):
    first = win(bala.start())
    clock.move_to("2026-12-31 23:30Z")
    act(last := bala.start(), DEAL, UNDO)
    clock.move_to("2027-01-01 00:30Z")
    bala.do(f"{club['api']}/leave")
    act(last, *winning_line(last)), set_struck([first["id"]], True)
    close(clock)
    assert (champions(asha, club), differences()) == ([("Mum", WIN - 1)], [])


def test_two_members_who_merge_before_the_close_have_one_row(asha, bala, club, clock):
    win(bala.start())
    clock.move_to("2027-01-01 00:30Z")
    merge(asha.player, bala.player)
    close(clock)
    assert (past_table(asha, club), differences()) == ([("Asha", WIN)], [])


def test_next_weeks_dates_end_the_running_season_tonight(asha, bala, person, club, behind, clock):
    change = f"{club['api']}/change"
    assert refusal(asha.send(change, end_season=False, **NEXT_WEEK)) == (409, "season_running")
    assert table(asha, club)[0] == (1, "Mum", WIN)
    for _ in range(2):
        assert asha.do(change, strict=True, **NEXT_WEEK)["season"] == NEXT_WEEK | {"dropped": 0}
    (late := person()).do("/api/clubs/join", invite=club["invite"], name="Dev")
    act(game := late.start(), DEAL, UNDO, *winning_line(game))
    assert late.fetch(f"/api/games/{game['id']}")["clubs"]
    close(clock, "2026-12-26")
    assert past_table(asha, club) == [("Mum", WIN), ("Dev", WIN - 1), ("Asha", behind)]
    assert asha.fetch(club["api"])["champions"] == [
        {"from": "2026-12-01", "to": "2026-12-25", "name": "Mum", "points": WIN}
    ]
    assert "The season begins on 28 December." in Page(asha.get(club["url"])).text
    assert differences() == []


def test_a_season_that_begins_today_ends_the_running_one_yesterday(asha, club, behind, clock):
    clock.move_to("2026-12-28 12:00Z")
    asha.do(f"{club['api']}/change", **NEXT_WEEK)
    assert asha.fetch(club["api"])["champions"] == [
        {"from": "2026-12-01", "to": "2026-12-27", "name": "Mum", "points": WIN}
    ]


def test_new_dates_end_no_season_in_which_nothing_would_be_lost(asha, bala, club):
    change = f"{club['api']}/change"
    asha.do(change, end_season=False, **NEXT_WEEK)
    asha.do(change, end_season=False, **{"from": "2026-12-20"})
    win(bala.start())
    asha.do(change, end_season=False, **{"from": "2026-12-25"})
    assert (table(asha, club)[0], Season.objects.count()) == ((1, "Mum", WIN), 0)


def test_a_club_that_begins_in_mid_month_drops_a_day_that_was_played(asha, bala, clock):
    clock.move_to("2026-12-29 12:00Z")
    win(bala.start())
    clock.shift(timedelta(days=1))
    made = asha.do("/api/clubs", name="The Raos", suits=1, own_name="Asha")
    club = bala.do("/api/clubs/join", invite=made["invite"], name="Mum") | {"api": f"/api/clubs/{made['id']}"}
    asha.do(f"{club['api']}/change", dropped=1)
    worst = stop_short(asha)
    win(bala.start())
    clock.shift(timedelta(days=1))
    win(asha.start()), stop_short(bala)
    assert table(asha, club) == [(1, "Mum", 2 * WIN), (2, "Asha", WIN)]
    assert f"<s>{worst}</s>" in asha.get(club["url"]).text
    close(clock)
    assert (past_table(asha, club), differences()) == ([("Mum", 2 * WIN), ("Asha", WIN)], [])


def test_a_season_that_is_over_can_be_shared(asha, club, behind, clock):
    close(clock)
    for url in (club["url"], f"{club['url']}seasons/2026-12-01/"):
        [text] = [each["data-summary"] for each in Page(asha.get(url)).find("button") if "data-summary" in each]
        title, champion, first, second, link = visible(text).splitlines()
        assert (title, champion) == ("🕸 The Raos · December 2026", "🏆 Champion: Mum")
        assert (first, second) == (f"1. Mum {WIN}", f"2. Asha {behind}")
        assert link.endswith(f"{club['url']}seasons/2026-12-01/")
