import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from spiderhub.accounts.models import Player
from spiderhub.deals.models import Deal
from tests.spiderhub.accounts.helpers import guest, queries
from tests.spiderhub.leaderboards.crowds import add_crowd
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, give_up, post_all, win

DAY = timedelta(days=1)


def offers(page):
    return sorted({button["data-start-game"] for button in page.find("button") if "data-start-game" in button})


@pytest.mark.parametrize("path", ["/", "/boards/", "/calendar/", "/me/", "/seeds/"])
def test_a_page_view_makes_no_guest_and_no_deal(asha, path):
    assert asha.get(path).status_code == 200
    assert (Player.objects.count(), Deal.objects.count()) == (0, 0)


def test_home_offers_three_dailies_before_any_has_been_proved(asha):
    assert offers(Page(asha.get("/"))) == [f'{{"suits": {suits}, "daily": "today"}}' for suits in (1, 2, 4)]


def main_buttons(person, path="/"):
    """On a device that has kept nothing, with one suit picked. The browser tests have the other devices."""
    page = Page(person.get(path))
    hidden = {"if-resuming", "if-learned", *(["unless-led"] if page.find("div", **{"class": "today newcomer"}) else [])}
    found = []
    for _, tag in page.tags:
        looks, target = set(tag.get("class", "").split()), tag.get("href") or tag.get("data-start-game")
        if target and "primary" in looks and not looks & hidden and tag.get("data-in-suits", "1") == "1":
            found.append(target)
    return found


def test_a_newcomer_has_one_main_button_and_meets_no_jargon(asha):
    assert main_buttons(asha) == ["/learn/"]
    main = re.search("<main.*?<dialog", asha.get("/").text, re.DOTALL)[0]
    assert re.findall(r"(?i)\b(?:ranked|strict|seed|par|commitment)\b", main) == []


def test_the_main_button_is_for_the_game_in_progress_until_it_is_left(asha, clock):
    first = act(asha.start(suits=1, seed="tea"), DEAL)
    assert main_buttons(asha) == [first["url"]]
    clock.shift(60)
    second = act(asha.start(), DEAL)
    assert main_buttons(asha) == [second["url"]]
    clock.shift(60)
    act(first, UNDO)
    assert main_buttons(asha) == [first["url"]]
    assert Page(asha.get("/")).links.count(first["url"]) == 1
    clock.shift(60)
    give_up(asha.start(suits=1, seed="coffee"))
    assert main_buttons(asha) == [second["url"]]
    assert first["url"] in Page(asha.get("/me/")).links


def test_the_main_button_is_todays_daily_for_someone_who_has_played_and_a_casual_game_after_it(asha):
    give_up(asha.start(suits=1, seed="tea"))
    assert main_buttons(asha) == ['{"suits": 1, "daily": "today"}']
    give_up(asha.start())
    act(asha.start(), DEAL, RESIGN)
    assert main_buttons(asha) == ["/play/?suits=1"]


def test_a_result_that_stands_alone_is_given_no_rank(asha):
    game = give_up(asha.start())
    for path in ("/", "/calendar/"):
        page = Page(asha.get(path))
        assert ("Rank" in page.text, game["deal"]["url"] in page.links) == (False, True)


def test_the_rivals_line_has_the_tally_at_once_and_leads_to_the_pairs_page(asha, bala):
    guest(asha).player.friends.add(guest(bala, "Meera").player)
    win(asha.start()), give_up(bala.start())
    page = Page(asha.get("/"))
    assert re.search(r"You 1, Meera 0 ?\. Meera has played today", page.text)
    assert page.find("a", id="rival")[0]["href"] == asha.fetch("/api/me/rivals")["rivals"][0]["url"]


def test_the_calendars_main_button_is_the_first_daily_still_to_play(asha):
    give_up(asha.start())
    assert main_buttons(asha, "/calendar/") == ['{"suits": 2, "daily": "today"}']


def test_home_shows_how_i_stand_on_each_daily(asha, bala):
    give_up(bala.start())
    won = win(asha.start())
    unfinished = act(asha.start(suits=2, daily="today"), DEAL)
    page = Page(asha.get("/"))
    assert f"Won in {won['deal']['par']} moves · Rank 1 of 2" in page.text
    assert page.links.count(unfinished["url"]) == 1
    assert offers(page) == ['{"suits": 4, "daily": "today"}']
    assert "0 runs, 0 turned · Rank 2 of 2" in Page(bala.get("/")).text


def test_practice_does_not_replace_the_ranked_result(asha):
    give_up(asha.start())
    win(asha.start())
    assert "0 runs, 0 turned" in Page(asha.get("/")).text


@pytest.mark.parametrize(
    ("zone", "now", "hours"),
    [
        ("UTC", datetime(2026, 12, 25, 12, tzinfo=UTC), 12),
        ("Asia/Kolkata", datetime(2026, 12, 25, 18, tzinfo=UTC), 0.5),
        ("Europe/London", datetime(2026, 3, 29, 0, tzinfo=UTC), 23),
        ("Europe/London", datetime(2026, 10, 24, 23, tzinfo=UTC), 25),
    ],
)
def test_the_countdown_runs_to_the_servers_midnight(asha, settings, time_machine, zone, now, hours):
    settings.TIME_ZONE = zone
    time_machine.move_to(now, tick=False)
    give_up(asha.start())
    assert Page(asha.get("/")).find("b", role="timer")[0]["data-ms"] == str(int(hours * 3_600_000))


def test_a_streak_is_shown_until_a_day_is_missed(asha, clock):
    give_up(asha.start())
    clock.shift(DAY)
    assert "1-day streak · play today to keep it" in Page(asha.get("/")).text
    give_up(asha.start())
    assert "2-day streak" in (text := Page(asha.get("/")).text)
    assert "keep it" not in text
    clock.shift(2 * DAY)
    assert "streak" not in Page(asha.get("/")).text


def test_yesterdays_daily_can_be_resumed_until_it_closes(asha, clock):
    game = act(asha.start(), DEAL)
    clock.shift(timedelta(hours=13))
    give_up(asha.start())
    page = Page(asha.get("/"))
    assert game["url"] in page.links
    assert "closes soon" in page.text
    clock.shift(timedelta(hours=2))
    assert game["url"] not in Page(asha.get("/")).links


def test_a_challenge_waits_on_home_until_i_have_played_it(asha, bala):
    give_up(asha.start())
    give_up(bala.start())
    asha.player.friends.add(bala.player)
    challenge = asha.challenge(friend=bala.player.username)
    page = Page(bala.get("/"))
    assert challenge["url"] in page.links
    assert asha.player.username in page.text
    assert "Waiting for you" in page.text
    give_up(bala.start(challenge=challenge["code"]))
    page = Page(bala.get("/"))
    assert ("Waiting for the others" in page.text, "Waiting for you" in page.text) == (True, False)
    assert challenge["url"] in Page(bala.get("/friends/")).links


def test_a_seed_stays_text_on_every_page(asha):
    seed = '"><img src=x>{{1}}'
    game = act(asha.start(suits=1, seed=seed), DEAL)
    for path in ("/", "/me/", game["deal"]["url"]):
        page = Page(asha.get(path))
        assert seed in page.text
        assert page.find("img", src="x") == []
    assert seed in page.find("meta", property="og:title")[0]["content"]


def test_no_english_is_left_on_a_hindi_page(person):
    asha = person(headers=HINDI)
    game = win(asha.start(suits=1, seed="दिवाली"))
    give_up(daily := asha.start())
    act(asha.start(suits=1, seed="होली"), DEAL)
    asha.challenge()
    for path in ("/", "/me/", "/calendar/", "/boards/", "/seeds/", game["deal"]["url"], daily["deal"]["url"]):
        body = asha.get(path)
        assert Page(body).english_words == set(), path


@pytest.mark.parametrize("path", ["/", "/me/", "/calendar/", "/boards/", "{deal}", "{deal}?friends=1&no_undo=1"])
def test_a_page_makes_no_more_queries_as_there_is_more_to_show(asha, path):
    deal = give_up(asha.start())["deal"]
    address = path.format(deal=deal["url"])

    def queries_after_more(numbers):
        add_crowd(deal["id"], [100 + number for number in range(numbers.start * 20, numbers.stop * 20)])
        asha.player.friends.add(*Player.objects.exclude(pk=asha.player.pk))
        for number in numbers:
            give_up(asha.start(suits=1, seed=f"ended {number}"))
            act(asha.start(suits=1, seed=f"unfinished {number}"), DEAL)
            give_up(asha.start(suits=1, daily=f"2026-12-{number + 1:02}"))
            asha.challenge()
        post_all()
        asha.get(address)
        with CaptureQueriesContext(connection) as queries:
            assert asha.get(address).status_code == 200
        return len(queries)

    assert queries_after_more(range(1)) == queries_after_more(range(1, 4)) <= 20


def test_someone_who_plays_only_the_daily_pays_for_no_challenge_or_tournament(asha):
    give_up(asha.start())
    post_all(), asha.get("/")
    assert queries(asha, "/") == 5
