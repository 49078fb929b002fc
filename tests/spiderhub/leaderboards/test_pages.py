import re
from datetime import timedelta

import pytest

from spiderhub.accounts.models import Player
from spiderhub.deals.models import Deal
from spiderhub.leaderboards.scoring import POINTS_RULE
from spiderhub.moderation.models import Report
from tests.spiderhub.leaderboards.crowds import add_crowd, add_result
from tests.spiderhub.pages import Page
from tests.spiderhub.people import give_up, post_all, win


@pytest.fixture
def daily(asha):
    return Deal.objects.get(pk=asha.fetch("/api/dailies/today")["deals"][0]["id"])


def ranks(response):
    return [int(row["data-rank"]) for row in Page(response).find("tr") if row.get("data-rank")]


def names(response):
    return re.findall(r'<th scope="row">\s*(?:<a [^>]*>)?<bdi[^>]*>([^<]+)', response.text)


def bars(response):
    return [(bar.bin.label, bar.players, bar.yours) for bar in response.context["bars"] if bar.players]


@pytest.mark.parametrize(
    ("moves", "query", "shown"),
    [
        (170, "", [*range(1, 51), *range(69, 74)]),
        (150, "", [*range(1, 54)]),
        (170, "?from=51", [*range(51, 101)]),
        (170, "?from=101", [*range(69, 74), *range(101, 111)]),
        (170, "?from=99999999999", [*range(69, 74), *range(101, 111)]),
    ],
)
def test_my_row_and_its_neighbours_are_on_every_page(asha, daily, moves, query, shown):
    asha.force_login(add_result(daily.pk, "Asha", moves).player)
    add_crowd(daily.pk, [count for count in range(100, 210) if count != moves])
    response = asha.get(daily.get_absolute_url() + query)
    assert ranks(response) == shown
    assert Page(response).find("tr", id="you")[0]["data-rank"] == str(moves - 99)


def test_a_board_tells_my_rank_and_charts_everyone(asha, daily):
    Deal.objects.update(par=100)
    asha.force_login(add_result(daily.pk, "Asha", 101, hints=3).player)
    add_result(daily.pk, "Bala", 50, status="resigned", runs=3, turned=20)
    add_crowd(daily.pk, [100, 115, 201])
    response = asha.get(daily.get_absolute_url())
    assert "Rank 2 of 5" in Page(response).text
    assert "Asha You 3 hints Replay Won in 101 moves" in Page(response).text
    assert "3 runs, 20 turned 50 moves" in Page(response).text
    assert bars(response) == [
        ("Up to 100 moves", 1, False),
        ("101–115 moves", 2, True),
        ("201+ moves", 1, False),
        ("1–3 runs", 1, False),
    ]


@pytest.mark.parametrize("board", ["{deal}?", "/boards/?period=month&"])
@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("friends=1", ["Asha", "Undoer"]),
        ("strict=1", ["Asha", "Undoer", "Guest"]),
        ("bots=1", ["Program"]),
        ("registered=1", ["Asha", "Undoer", "Hinted", "Peeker"]),
        ("no_undo=1", ["Asha", "Hinted", "Guest"]),
        ("no_hints=1&no_undo=1", ["Asha", "Guest"]),
    ],
)
def test_filters_narrow_a_board(asha, daily, board, query, kept):
    me = add_result(daily.pk, "Asha", 100).player
    me.friends.add(add_result(daily.pk, "Undoer", 110, undos=1).player)
    add_result(daily.pk, "Hinted", 120, hints=1)
    add_result(daily.pk, "Guest", 130, guest=True)
    add_result(daily.pk, "Peeker", 140, undos=1, peeks=1)
    Player.objects.create_user("Program", is_bot=True)
    add_result(daily.pk, "Program", 90)
    asha.force_login(me)
    assert names(asha.get(board.format(deal=daily.get_absolute_url()) + query)) == kept


def test_each_view_replaces_the_filters_and_returns_to_the_top(asha, daily):
    url = daily.get_absolute_url()
    links = Page(asha.get(f"{url}?no_undo=1&from=51")).links
    assert {url, f"{url}?strict=1", f"{url}?friends=1", f"{url}?bots=1"} <= set(links)


@pytest.mark.parametrize("board", ["{deal}", "/boards/?period=week"])
def test_a_name_leads_to_its_profile_unless_that_is_private(asha, daily, board):
    profiles = {add_result(daily.pk, name, 100).player.profile_url for name in ("Open", "Private")}
    Player.objects.filter(username="Private").update(private_profile=True)
    links = Page(asha.get(board.format(deal=daily.get_absolute_url()))).links
    assert profiles & set(links) == {Player.objects.get(username="Open").profile_url}


def opened(response, game):
    """Whether each thing that sealing hides is on the page."""
    deal, links = Deal.objects.get(pk=game["deal"]["id"]), Page(response).links
    assert deal.commitment in response.text
    wanted = (f"{game['url']}replay/", f"{deal.get_absolute_url()}solution/")
    return {deal.key in response.text, *(link in links for link in wanted)}


def test_a_dailys_key_replays_and_solution_appear_only_once_it_closes(asha, bala, clock):
    game = win(asha.start())
    give_up(bala.start())
    key = Deal.objects.get().key
    clock.shift(timedelta(hours=13, minutes=59))
    assert opened(bala.get(game["deal"]["url"]), game) == {False}
    assert key not in bala.get("/guide/fair-play/").text
    clock.shift(timedelta(minutes=2))
    assert opened(bala.get(game["deal"]["url"]), game) == {True}
    assert key in bala.get("/guide/fair-play/").text


def test_a_seeds_key_replays_and_solution_appear_once_my_own_game_has_ended(asha, bala):
    game = win(asha.start(suits=1, seed="tea"))
    mine = bala.start(suits=1, seed="tea")
    assert opened(bala.get(game["deal"]["url"]), game) == {False}
    give_up(mine)
    assert opened(bala.get(game["deal"]["url"]), game) == {True}


def test_an_open_private_deal_gives_away_neither_its_seed_nor_a_way_in(asha, bala):
    challenge = asha.challenge()
    game = give_up(asha.start(challenge=challenge["code"]))
    seed = Deal.objects.get(pk=game["deal"]["id"]).seed
    for response in (bala.get(game["deal"]["url"]), asha.get(game["deal"]["url"]), asha.get("/me/")):
        assert seed not in response.text
    stranger = bala.get(game["deal"]["url"]).text
    assert challenge["code"] not in stranger
    assert "data-start-game" not in stranger


def test_periods_sum_points_and_step_back_in_time(asha, clock):
    for _ in range(2):
        win(asha.start())
        clock.shift(timedelta(days=3))
    post_all()
    name = asha.player.username
    week = asha.get("/boards/?period=week")
    assert str(POINTS_RULE) in Page(week).text
    assert f"{name} You 224 1 /1" in Page(week).text
    [earlier] = Page(week).find("a", **{"aria-label": "Earlier"})
    assert "21 – 27 December" in (text := Page(asha.get(f"/boards/{earlier['href']}")).text)
    assert f"{name} You 224 1 /1" in text
    assert f"{name} You 448 2 /2" in Page(month := asha.get("/boards/?period=month")).text
    assert bars(month) == [("400–499", 1, True)]
    assert names(asha.get("/boards/?period=all&suits=2")) == []


def test_boards_open_on_todays_daily_of_the_suits_that_i_played(asha, bala):
    def opened(person, query=""):
        context = person.get(f"/boards/{query}").context
        return context["deal"].pk if "deal" in context else context["period"]

    assert opened(asha) == "week"
    one, two = (give_up(asha.start(suits=suits, daily="today"))["deal"]["id"] for suits in (1, 2))
    assert [opened(bala), opened(bala, "?suits=2"), opened(asha), opened(asha, "?friends=1")] == [one, two, two, two]
    assert [opened(asha, query) for query in ("?suits=4", "?day=2026-12-20", "?period=all")] == ["week", "week", "all"]
    assert Page(bala.get("/boards/")).find("meta", name="robots") == []


def test_a_name_stays_text_even_if_it_got_past_the_form(asha, daily):
    asha.force_login(add_result(daily.pk, "Asha", 100).player)
    Player.objects.update(username="</script><img src=x>")
    for path in (daily.get_absolute_url(), "/boards/", "/me/"):
        assert Page(asha.get(path)).find("img", src="x") == []
        assert "</script><img src=x>" in Page(asha.get(path)).text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/deals/nothing/", 404),
        ("/deals/%00/", 404),
        ("/boards/?suits=3", 400),
        ("/boards/?period=year", 400),
        ("/boards/?from=0", 400),
        ("/boards/?friends=%00", 400),
        ("/boards/?day=2026-12-26", 404),
        ("/boards/?day=0001-01-01", 404),
        ("/boards/?day=1970-01-01", 200),
        ("/calendar/?day=1970-01-01", 200),
        ("/calendar/?day=२०२६-१२-०१", 200),
        ("/calendar/?day=9999-12-31", 404),
        ("/calendar/?day=soon", 400),
    ],
)
def test_an_odd_address_gets_a_designed_page(asha, path, status):
    response = asha.get(path)
    assert response.status_code == status
    assert Page(response).find("h1")


def test_a_result_can_be_reported_while_its_deal_is_sealed(asha):
    game = give_up(asha.start())
    suspect = add_result(game["deal"]["id"], "Chancer", 96)
    reports = [link for link in Page(asha.get(game["deal"]["url"])).links if link.startswith("/report/?game=")]
    assert reports == [f"/report/?game={suspect.pk}"]
    assert asha.post(reports[0], {"reason": "Too good"}).status_code == 302
    assert Report.objects.get().game_id == suspect.pk


def test_a_lone_player_is_shown_no_rank_and_no_chart(asha):
    page = Page(asha.get(give_up(asha.start())["deal"]["url"]))
    assert ("Yours is the only result so far." in page.text, "of 1" in page.text) == (True, False)
    assert "hidden" in page.find("section", **{"data-least-total": "5"})[0]


def test_other_boards_and_filters_are_folded_unless_one_is_chosen(asha, daily):
    def folds(path):
        return ["open" in fold for fold in Page(asha.get(path)).find("details") if "board-fold" in fold["class"]]

    assert folds(daily.get_absolute_url()) == [False, False]
    assert folds(daily.get_absolute_url() + "?strict=1") == [False, True]
    assert folds("/boards/?period=week") == [True, False]


def test_an_old_board_offers_the_new_daily_and_once_closed_names_its_winner(asha, bala, clock):
    game = win(asha.start())
    give_up(bala.start())

    def told(path=game["deal"]["url"]):
        text = Page(bala.get(path)).text
        return "Play today’s daily" in text, f"Winner: {asha.player.username}" in text

    assert told() == (False, False)
    clock.shift(timedelta(hours=13))
    assert told() == (True, False)
    clock.shift(timedelta(hours=2))
    assert told() == (True, True)
    assert told(game["deal"]["url"] + "?friends=1") == (True, False)
    assert told(week := "/boards/?period=week&day=2026-12-25") == (True, False)
    clock.shift(timedelta(days=2))
    assert told(week) == (True, True)
