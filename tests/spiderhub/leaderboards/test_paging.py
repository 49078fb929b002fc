"""A list's next page goes on from the last row that was read, whatever has changed above it."""

import re
from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone

from spiderhub.accounts.models import Player
from spiderhub.moderation.strikes import set_struck
from spiderhub.play.models import Game
from tests.spiderhub.leaderboards.crowds import add_crowd, add_result
from tests.spiderhub.matches.helpers import give_rating
from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, UNDO, act, give_up, post_all, refusal, win
from tests.spiderhub.site.rows import MINUTE, casual_rows


@pytest.fixture
def deal(asha):
    """Today's daily, won in 110 to 169 moves."""
    deal = asha.fetch("/api/dailies/today")["deals"][0]
    add_crowd(deal["id"], range(110, 170))
    return deal


def names(*pages):
    return [entry["name"] for page in pages for entry in page["entries"]]


def ranks_on(response):
    return [int(row["data-rank"]) for row in Page(response).find("tr") if "data-rank" in row]


def link(response, rel):
    return next((each["href"].partition("#")[0] for each in Page(response).find("a", rel=rel)), None)


@pytest.mark.parametrize("path", ["/api/deals/{id}/leaderboard", "/api/leaderboards/week/1?registered=1"])
def test_better_results_between_two_pages_repeat_no_row(asha, deal, path):
    first = asha.fetch(path.format(**deal))
    add_crowd(deal["id"], (90, 91, 92))
    second = asha.fetch(first["next"])
    assert sorted(names(first, second)) == [f"Player {moves}" for moves in range(110, 170)]
    assert ([entry["rank"] for entry in second["entries"]], second["next"]) == ([*range(54, 64)], None)


def test_results_that_are_struck_between_two_pages_hide_no_row(asha, deal):
    first = asha.fetch(f"/api/deals/{deal['id']}/leaderboard")
    set_struck([entry["game"] for entry in first["entries"][-3:]], True)
    second = asha.fetch(first["next"])
    assert (names(second), second["entries"][0]["rank"]) == ([f"Player {moves}" for moves in range(160, 170)], 48)


def test_results_that_tie_in_everything_are_each_listed_once(asha):
    deal, now = asha.fetch("/api/dailies/today")["deals"][0], timezone.now()
    for number in range(52):
        add_result(deal["id"], f"Player {number}", 120, ended_at=now)
    post_all()
    first = asha.fetch(f"/api/deals/{deal['id']}/leaderboard")
    assert names(first, asha.fetch(first["next"])) == [f"Player {number}" for number in range(52)]


def test_a_page_can_still_be_asked_for_by_rank(asha, deal):
    path = f"/api/deals/{deal['id']}/leaderboard"
    assert asha.fetch(f"{path}?from=51") == asha.fetch(asha.fetch(path)["next"])
    assert names(asha.fetch(asha.fetch(f"{path}?from=9")["next"])) == ["Player 168", "Player 169"]
    assert asha.fetch(f"{path}?from=11")["next"] is None


def test_a_cursor_that_this_list_did_not_give_is_refused(asha, deal):
    onward = asha.fetch(f"/api/deals/{deal['id']}/leaderboard")["next"]
    for path in (onward[:-1], f"{onward}&from=3", "/api/ratings/1?" + onward.partition("?")[2]):
        assert refusal(asha.get(path)) == (400, "malformed")


def test_a_boards_page_goes_on_from_its_last_row_and_its_other_links_do_not(asha, deal):
    onward = link(asha.get(deal["url"]), "next")
    add_crowd(deal["id"], (90, 91, 92))
    second = asha.get(deal["url"] + onward)
    assert (ranks_on(second), re.findall(r"Player (\d+)", Page(second).text)) == (
        [*range(54, 64)],
        [*map(str, range(160, 170))],
    )
    assert (link(second, "prev"), link(second, "next")) == ("?from=4", None)
    assert f"{deal['url']}?strict=1" in Page(second).links

    set_struck(list(Game.objects.filter(moves__gte=160).values_list("pk", flat=True)), True)
    assert ranks_on(asha.get(deal["url"] + onward)) == [51, 52, 53]


@pytest.mark.parametrize(("last", "ranks"), [(1600, [52, 52]), (1550, [54, 54])])
def test_ratings_go_on_from_the_last_row_and_equals_share_a_rank_across_pages(asha, last, ranks):
    def rate(name, points):
        give_rating(Player.objects.create_user(name), points)

    for number, points in enumerate([*range(1700, 1652, -1), 1600, 1600, last, last]):
        rate(f"Player {number}", points)
    first, onward = asha.fetch("/api/ratings/1"), link(asha.get("/ratings/"), "next")
    for name in ("Anu", "Bina", "Charu"):
        rate(name, 1900)
    second = asha.fetch(first["next"])
    assert (names(second), [entry["rank"] for entry in second["entries"]]) == (["Player 50", "Player 51"], ranks)
    rows = asha.get(f"/ratings/{onward}").context["rows"]
    assert [msgspec.to_builtins(row.reply()) for row in rows] == second["entries"]


def test_a_clubs_table_goes_on_from_its_last_row(asha, person, monkeypatch):
    monkeypatch.setattr("spiderhub.clubs.tables.PAGE", 2)
    club = asha.do("/api/clubs", name="Tea", suits=1)
    members = {name: person() for name in ("Bala", "Charu", "Devi", "Esha")}
    for name, member in members.items():
        member.do("/api/clubs/join", invite=club["invite"], name=name)
    onward = link(asha.get(club["url"]), "next")
    win(members["Esha"].start())
    rows = asha.get(club["url"] + onward).context["rows"]
    assert [row.name for row in rows] == ["Charu", "Devi"]


@pytest.mark.parametrize("unfinished", [False, True])
def test_a_profiles_older_games_go_on_from_the_last_one_shown(asha, clock, unfinished):
    asha.start()
    clock.shift(timedelta(hours=1))
    oldest = [game.pk for game in casual_rows(asha.player, "WL")]
    last = act(asha.start(suits=1, seed="tea"), DEAL, UNDO)
    if not unfinished:
        give_up(last)
    clock.shift(30 * MINUTE)
    casual_rows(asha.player, "W" * 19)
    first = asha.get("/me/")
    assert [game.pk for game in first.context["history"]][-1] == last["id"]

    clock.shift(30 * MINUTE)
    casual_rows(asha.player, "WWW")
    second = asha.get("/me/" + link(first, "next"))
    assert ([game.pk for game in second.context["history"]], link(second, "next")) == (oldest[::-1], None)
    assert link(second, "prev") == "?page=1"
