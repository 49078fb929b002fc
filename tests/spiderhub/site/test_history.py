"""The calendar and the profile."""

from datetime import date, timedelta

from spiderhub.deals.models import Deal
from spiderhub.play.models import Game
from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, act, give_up, win
from tests.spiderhub.site.rows import casual_rows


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
    assert "Games 3 Wins 1 Daily streak Longest: 2 1" in text
    assert f"Games 2 1 0 Wins 1 0 0 Fewest moves {par} – –" in text
    assert f"Best score {1300 - par} – –" in text
    assert ("%" in text, "strict" in text.lower(), "in a row" in text) == (False, False, False)


def test_the_profile_draws_a_trend_and_says_what_it_shows(asha):
    asha.start()
    casual_rows(asha.player, "LLW" + "WWWWWWWLLL", suits=2)
    page = Page(asha.get("/me/"))
    assert "Two suits Won 7 of the last 10 games. Before those, 1 of 3." in page.text
    assert (len(page.find("polyline")), len(page.find("path", **{"class": "won"}))) == (1, 8)


def won_days(player, month, days, **fields):
    for day in days:
        when = date(2026, month, day)
        deal = Deal.objects.get_or_create(name=str(when), day=when, suits=1, defaults={"line": [], "par": 99})[0]
        Game.objects.create(player=player, deal=deal, ranked=False, status="won", seq=99, **fields)


def test_the_calendar_invites_a_newcomer_to_a_medal_with_no_count_of_nothing(asha):
    page = Page(asha.get("/calendar/"))
    assert "Earn this month’s medal Win a daily on any 5 of its days. Past days count too." in page.text
    assert page.find("progress") == []


def test_a_medal_goes_by_the_days_won_from_the_start_whenever_that_was(asha):
    win(asha.start())
    win(asha.start(suits=1, daily="2026-12-20"))
    won_days(asha.player, 12, [1, 1, 2])
    won_days(asha.player, 12, [3], played_on=True)
    won_days(asha.player, 12, [4], struck=True)
    text = Page(asha.get("/calendar/")).text
    assert ("4 days won Bronze medal: 1 more day." in text, "Your medals" in text) == (True, False)
    won_days(asha.player, 12, [5])
    won_days(asha.player, 11, range(1, 31))
    won_days(asha.player, 10, range(1, 31))
    text = Page(asha.get("/calendar/")).text
    assert "Bronze medal · 5 days won Silver medal: 10 more days." in text
    assert "December 2026 Bronze medal November 2026 Gold medal October 2026 Silver medal" in text


def test_history_links_to_a_review_of_each_ended_game_sealed_or_not(asha):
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
    reviews = [f"{game['url']}review/" for game in ended]
    assert [asha.get(review).status_code for review in reviews if review in links] == [200] * len(ended)


def test_history_is_paged_newest_first(asha):
    replays = [give_up(asha.start())["url"] + "replay/" for _ in range(22)][::-1]

    def listed(query):
        return [link for link in Page(asha.get(f"/me/{query}")).links if link.endswith("/replay/")]

    assert listed("") == listed("?page=nonsense") == replays[:20]
    assert listed("?page=2") == listed("?page=99") == replays[20:]


def test_history_is_filtered_by_way_suits_and_outcome(asha, clock):
    games = {"expired": act(asha.start(suits=2, daily="today"), DEAL)["id"]}
    clock.shift(timedelta(days=1))
    games |= {
        "casual": casual_rows(asha.player, "W")[0].pk,
        "daily": win(asha.start())["id"],
        "seed": act(asha.start(suits=1, seed="tea"), DEAL)["id"],
        "private": give_up(asha.start(challenge=asha.challenge()["code"]))["id"],
        "friendly": give_up(asha.start(challenge=asha.challenge(seed="coffee")["code"]))["id"],
    }
    names = {game_id: name for name, game_id in games.items()}

    def listed(query):
        return " ".join(names[game.pk] for game in asha.get(f"/me/?{query}").context["history"])

    assert listed("") == listed("way=%00&suits=3&outcome=") == "friendly private seed daily casual expired"
    ways = [listed(f"way={way}") for way in ("casual", "daily", "friends", "seed")]
    assert ways == ["casual", "daily expired", "friendly private", "friendly seed"]
    outcomes = [listed(f"outcome={outcome}") for outcome in ("won", "lost", "unfinished")]
    assert outcomes == ["daily casual", "friendly private expired", "seed"]
    assert (listed("suits=2"), listed("way=daily&suits=1&outcome=won")) == ("expired", "daily")
    assert "No game passes these filters." in Page(asha.get("/me/?suits=4")).text


def test_filters_are_kept_from_page_to_page(asha):
    asha.start()
    casual_rows(asha.player, "WL" * 23)
    [older] = Page(asha.get("/me/?way=casual&outcome=won")).find("a", rel="next")
    assert older["href"].startswith("?way=casual&outcome=won&page=2&after=")
    page = Page(asha.get("/me/?way=casual&outcome=won&page=2"))
    assert len([link for link in page.links if link.endswith("/replay/")]) == 3
    assert [option["value"] for option in page.find("option") if "selected" in option] == ["casual", "won"]


def test_the_calendars_panel_shows_a_practice_win_beside_the_ranked_loss(asha):
    give_up(asha.start())
    moves = win(asha.start())["deal"]["par"]
    assert f"0 runs, 0 turned Won in {moves} moves · Practice" in Page(asha.get("/calendar/")).text
