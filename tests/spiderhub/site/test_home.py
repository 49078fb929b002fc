import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from spiderhub.accounts.models import Player
from spiderhub.deals.models import Deal
from tests.spiderhub.leaderboards.crowds import add_crowd
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import DEAL, UNDO, act, give_up, win

DAY = timedelta(days=1)


def offers(page):
    return [button["data-start-game"] for button in page.find("button") if "data-start-game" in button]


@pytest.mark.parametrize("path", ["/", "/boards/", "/calendar/", "/me/", "/seeds/"])
def test_a_page_view_makes_no_guest_and_no_deal(asha, path):
    assert asha.get(path).status_code == 200
    assert (Player.objects.count(), Deal.objects.count()) == (0, 0)


def test_home_offers_three_dailies_before_any_has_been_proved(asha):
    assert offers(Page(asha.get("/"))) == [f'{{"suits": {suits}, "daily": "today"}}' for suits in (1, 2, 4)]


def main_buttons(person, path="/"):
    tags = Page(person.get(path)).tags
    return [tag.get("href") or tag["data-start-game"] for _, tag in tags if "primary" in tag.get("class", "").split()]


def test_a_newcomer_has_one_main_button_and_meets_no_jargon(asha):
    assert main_buttons(asha) == ["/play/"]
    main = re.search("<main.*</main>", asha.get("/").text, re.DOTALL)[0]
    assert re.findall(r"(?i)\b(?:ranked|seed|par|commitment)\b", main) == []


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
    assert main_buttons(asha) == ["/play/"]
    assert {first["url"], second["url"]} <= set(Page(asha.get("/")).links)


def test_the_calendars_main_button_is_the_first_daily_still_to_play(asha):
    give_up(asha.start())
    assert main_buttons(asha, "/calendar/") == ['{"suits": 2, "daily": "today"}']


def test_home_shows_how_i_stand_on_each_daily(asha, bala):
    give_up(bala.start())
    won = win(asha.start())
    unfinished = act(asha.start(suits=2, daily="today"), DEAL)
    page = Page(asha.get("/"))
    assert f"Won in {won['deal']['par']} moves Rank 1 of 2" in page.text
    assert page.links.count(unfinished["url"]) == 2
    assert "For experts" in page.text
    assert "0 runs, 0 turned Rank 2 of 2" in Page(bala.get("/")).text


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
    assert challenge["url"] in page.links
    assert "Waiting for you" not in page.text
    assert "Challenges you have played" in page.text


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
        asha.get(address)
        with CaptureQueriesContext(connection) as queries:
            assert asha.get(address).status_code == 200
        return len(queries)

    assert queries_after_more(range(1)) == queries_after_more(range(1, 4)) <= 20
