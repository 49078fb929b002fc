"""The calendar and the profile."""

from datetime import date, timedelta

from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, act, give_up, win


def test_the_calendar_marks_my_best_on_each_daily(asha, bala, clock):
    win(asha.start())
    give_up(asha.start(suits=2, daily="today"))
    give_up(asha.start(suits=1, daily="2026-12-03"))
    win(asha.start(suits=1, daily="2026-12-03"))
    asha.start(suits=1, daily="2026-12-04")
    win(bala.start(suits=1, daily="2026-12-05"))
    weeks = asha.get("/calendar/").context["weeks"]
    marks = {(cell.day, *mark) for week in weeks for cell in week if cell for mark in cell.marks if mark[1]}
    assert marks == {
        (date(2026, 12, 25), 1, "won"),
        (date(2026, 12, 25), 2, "played"),
        (date(2026, 12, 3), 1, "practised"),
    }


def test_every_past_day_can_be_played_and_no_future_one(asha):
    links = Page(asha.get("/calendar/")).links
    assert [link for link in links if link.startswith("?day=")] == [
        "?day=2026-11-30",
        *(f"?day=2026-12-{day:02}#day" for day in range(1, 26)),
    ]
    page = Page(asha.get("/calendar/?day=2024-02-29"))
    assert {"?day=2024-01-31", "?day=2024-03-01"} <= set(page.links)
    assert page.find("button", **{"data-start-game": '{"suits": 4, "daily": "2024-02-29"}'})


def test_the_profile_gives_streaks_and_bests_by_suit_count(asha, clock):
    par = win(asha.start())["deal"]["par"]
    clock.shift(timedelta(days=1))
    give_up(asha.start())
    clock.shift(timedelta(days=2))
    give_up(asha.start(suits=2, daily="today"))
    text = Page(asha.get("/me/")).text
    assert "Days in a row 1 Longest streak 2 Ranked games 3 Wins 1" in text
    assert f"Wins 1 / 2 0 / 1 0 / 0 Best score {1300 - par} – – Fewest moves {par} – –" in text


def test_history_links_to_a_review_only_where_one_would_be_given(asha):
    challenge = asha.challenge()
    ended = [
        give_up(asha.start()),
        give_up(asha.start(suits=1, daily="2026-12-01")),
        give_up(asha.start(suits=1, seed="tea")),
        give_up(asha.start(suits=1, seed="tea")),
        give_up(asha.start(challenge=challenge["code"])),
    ]
    unfinished = act(asha.start(suits=1, seed="coffee"), DEAL)
    links = Page(asha.get("/me/")).links
    assert unfinished["url"] in links
    assert all(f"{game['url']}replay/" in links for game in ended)
    linked = [f"{game['url']}review/" in links for game in ended]
    allowed = [asha.get(f"/api/games/{game['id']}/record").status_code == 200 for game in ended]
    assert linked == allowed == [False, True, True, True, False]


def test_history_is_paged_newest_first(asha):
    replays = [give_up(asha.start())["url"] + "replay/" for _ in range(22)][::-1]

    def listed(query):
        return [link for link in Page(asha.get(f"/me/{query}")).links if link.endswith("/replay/")]

    assert listed("") == listed("?page=nonsense") == replays[:20]
    assert listed("?page=2") == listed("?page=99") == replays[20:]
