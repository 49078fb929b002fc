"""The recap of the last closed daily: in the API, and once on the home page."""

from datetime import timedelta

import pytest

from spiderhub.leaderboards import updates
from spiderhub.moderation.strikes import set_struck
from tests.spiderhub.accounts.helpers import MARKUP, ban, bot, guest, log_in, queries, registered
from tests.spiderhub.leaderboards.crowds import add_crowd, add_result
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import DEAL, NOON, RESIGN, act, give_up, post_all, refusal, win, winning_line

API, SEEN = "/api/me/recap", "/api/me/recap/seen"
NONE = {"day": None, "deals": []}
CLOSE = NOON + timedelta(hours=14)
DAY = timedelta(days=1)


def shown(person):
    """The game that the home page's recap is named by, if it has one."""
    return Page(person.get("/")).find("div", id="recap")[0].get("data-game")


def places(person):
    return [(deal["rank"], deal["total"], deal["winner"]) for deal in person.fetch(API)["deals"]]


@pytest.fixture
def games(asha, bala):
    """Asha has lost today's daily to Bala, who is a friend."""
    guest(asha, "Asha").player.friends.add(guest(bala, "Bala").player)
    return give_up(asha.start()), win(bala.start())


def test_it_gives_the_final_rank_the_winner_and_each_rival(asha, bala, games, clock):
    (own, rivals), harder = games, give_up(asha.start(suits=2, daily="today"))
    add_crowd(own["deal"]["id"], [1])
    clock.move_to(CLOSE)
    recap = asha.fetch(API)
    [met] = recap["deals"][0].pop("rivals")
    assert recap == {
        "day": "2026-12-25",
        "deals": [
            {"suits": 1, "game": own["id"], "rank": 3, "total": 3, "winner": "Player 1"},
            {"suits": 2, "game": harder["id"], "rank": 1, "total": 1, "winner": "Asha", "rivals": []},
        ],
    }
    moves = own["deal"]["par"]
    assert met.items() >= {"name": "Bala", "game": rivals["id"], "runs": 8, "moves": moves, "result": "lost"}.items()
    page = Page(asha.get("/"))
    for words in ("Final results of 25 December Rank 3 of 3", "Player 1 came first", f"Bala beat you Won in {moves}"):
        assert words in page.text
    assert ("Nobody else played it" in page.text, "1 of 1" in page.text) == (True, False)
    assert (comparison := f"{own['url']}compare/{rivals['id']}/") in page.links
    assert asha.get(comparison).status_code == 200
    assert "You beat Asha" in Page(bala.get("/")).text
    assert Page(asha.get("/", headers=HINDI)).english_words == set()


def test_with_no_rival_the_comparison_is_with_the_winner_whose_name_stays_text(asha, clock):
    own = give_up(asha.start())
    first = add_result(own["deal"]["id"], MARKUP, 100)
    clock.move_to(CLOSE)
    page = Page(asha.get("/"))
    assert (f"{own['url']}compare/{first.pk}/" in page.links, page.find("img", src="x")) == (True, [])
    assert f"{MARKUP} came first" in page.text


def test_there_is_none_without_a_result_on_a_closed_daily(asha, bala, person, clock):
    act(asha.start(), RESIGN)
    give_up(bala.start(suits=1, daily="2026-12-20")), give_up(bala.start(suits=1, seed="tea"))
    clock.move_to(CLOSE)
    assert [(each.fetch(API), shown(each)) for each in (asha, bala, person())] == [(NONE, None)] * 3


def test_it_waits_for_the_close_and_counts_the_games_that_outlast_midnight(asha, bala, person, clock):
    own, late, left = give_up(asha.start()), guest(bala, "Bala").start(), person().start()
    clock.move_to(CLOSE - timedelta(minutes=1))
    win(late), act(left, *winning_line(left)[:20])
    assert (asha.fetch(API), shown(asha)) == (NONE, None)
    assert refusal(asha.send(SEEN, game=own["id"])) == (404, "not_found")
    clock.move_to(CLOSE)
    assert "Rank 3 of 3" in Page(asha.get("/")).text
    assert places(asha) == [(3, 3, "Bala")]


def test_the_home_page_waits_while_the_board_is_still_taking_in_the_close(asha, person, clock, monkeypatch):
    own = give_up(asha.start())
    for _ in range(3):
        act(game := person().start(), *winning_line(game)[:20])
    monkeypatch.setattr(updates, "BATCH", 1)
    clock.move_to(CLOSE)
    assert shown(asha) is None
    post_all()
    assert (shown(asha), places(asha)[0][:2]) == (own["id"], (4, 4))


def test_it_is_shown_until_a_page_says_that_it_was_seen_and_then_on_no_device(asha, person, games, clock):
    log_in(tablet := person(), registered(asha).player.username)
    clock.move_to(CLOSE)
    asha.get("/", headers={"Sec-Purpose": "prefetch"})
    assert shown(asha) == shown(asha) == shown(tablet) == games[0]["id"]
    for _ in range(2):
        assert asha.do(SEEN, game=games[0]["id"]) == {"day": "2026-12-25"}
    assert (shown(asha), shown(tablet), asha.fetch(API)["day"]) == (None, None, "2026-12-25")

    following = give_up(asha.start())
    clock.shift(DAY)
    assert shown(asha) == following["id"]
    asha.do(SEEN, game=following["id"]), tablet.do(SEEN, game=games[0]["id"])
    assert shown(asha) is None


def test_only_ones_own_closed_daily_marks_it(asha, person, games, clock):
    seeded = give_up(asha.start(suits=1, seed="tea"))
    clock.move_to(CLOSE)
    for game in (games[1]["id"], seeded["id"], "\0"):
        assert asha.send(SEEN, game=game).status_code in (400, 404)
    assert (person().send(SEEN, game=games[0]["id"]).status_code, shown(asha)) == (403, games[0]["id"])


def test_a_player_who_was_away_for_a_week_gets_their_last_day_and_no_earlier_one(asha, games, clock):
    clock.shift(DAY)
    last = give_up(asha.start())
    clock.shift(7 * DAY)
    act(asha.start(), DEAL)
    assert (asha.fetch(API)["day"], shown(asha)) == ("2026-12-26", last["id"])
    asha.do(SEEN, game=last["id"])
    assert shown(asha) is None


def test_a_strike_or_a_ban_takes_a_player_out_of_it(asha, bala, games, clock):
    own, rivals = games
    clock.move_to(CLOSE)
    for remove, restore in [
        (lambda: set_struck([rivals["id"]], True), lambda: set_struck([rivals["id"]], False)),
        (lambda: ban(bala.player), lambda: None),
    ]:
        assert places(asha) == [(2, 2, "Bala")]
        remove()
        assert (places(asha), "Bala beat you" in Page(asha.get("/")).text) == ([(1, 1, "Asha")], False)
        assert asha.fetch(API)["deals"][0]["rivals"] == []
        restore()
    set_struck([own["id"]], True)
    assert (asha.fetch(API), shown(asha)) == (NONE, None)


@pytest.mark.parametrize("seen", [False, True])
def test_a_merge_brings_the_guests_recap_and_whether_it_was_seen(asha, person, games, clock, seen):
    account = registered(person(), "Chitra")
    clock.move_to(CLOSE)
    if seen:
        asha.do(SEEN, game=games[0]["id"])
    log_in(asha, "Chitra")
    assert shown(account) == (None if seen else games[0]["id"])
    assert [met["name"] for met in account.fetch(API)["deals"][0]["rivals"]] == ["Bala"]


def test_a_bot_is_ranked_on_the_bots_board(person, games, clock):
    program = bot(person())
    give_up(program.start())
    clock.move_to(CLOSE)
    assert places(program) == [(1, 1, "Robo")]


def test_it_adds_no_statement_to_the_home_page_however_many_rivals_it_has(asha, person, games, clock):
    for friend in (person(), person(), person()):
        give_up(friend.start())
        asha.player.friends.add(friend.player)
    clock.move_to(CLOSE - timedelta(minutes=1))
    post_all(), asha.get("/")
    usual = queries(asha, "/")
    clock.move_to(CLOSE)
    assert queries(asha, "/") == usual
    assert sum("/compare/" in link for link in Page(asha.get("/")).links) == 4
    asha.do(SEEN, game=games[0]["id"])
    assert queries(asha, "/") == usual
