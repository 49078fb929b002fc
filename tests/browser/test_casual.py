"""The casual page with its server in reach, or with only some routes cut off."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

import game as rules
from game.hints import is_dead_end
from tests.browser.casual_driver import Casual, tally
from tests.browser.checks import PHONE, axe_findings, become, bot_for
from tests.browser.table_driver import Table, Wire
from tests.game.tables import deck_for
from tests.server import Bot, eventually

SENDING = "**/api/casual/games"
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"
PASSWORD = "a long enough phrase"


def test_a_first_game_is_dealt_at_once_is_accessible_and_speaks_of_no_contest(device):
    table = device(**PHONE).open()
    page = table.page
    expect(page.get_by_role("button", name="New game")).to_be_in_viewport(ratio=1)
    # Only a game that someone has sent says that it is not ranked.
    words = page.locator("body").text_content()
    for part in ("#target", "#result-target"):
        words = words.replace(page.locator(part).text_content(), "")
    assert not re.search(r"\b(ranked|rank|seed|par)\b", words, re.IGNORECASE)
    assert axe_findings(page) == []
    table.lose()
    expect(page.locator("#result")).not_to_contain_text("Win rate")
    expect(page.locator("#result :is(.button, a):visible")).to_have_text(["Next game", "Try again", "More"])
    assert axe_findings(page) == []
    table.press_button("#result summary")
    with page.expect_navigation(url="**/replay/"):
        page.get_by_role("link", name="Replay").click()


def test_giving_up_is_a_loss_only_after_a_move_and_a_question_and_the_suits_are_remembered(device, server):
    table = device().open("/play/?suits=1")
    page = table.page
    table.press_button("[data-opens=new-game]")
    table.press_button("#new-game [data-new-game='2']")
    expect(page.locator(".bar-title [data-for-suits]:visible")).to_have_text("Two suits")
    table.press_button("#stock")
    before = table.shown()
    table.open("/play/?suits=1")
    expect(page.locator("#give-up")).to_contain_text("count as a loss")
    page.keyboard.press("Enter")
    page.reload()
    assert table.saved().shown() == before
    expect(page.locator("#give-up")).to_be_hidden()

    table.press_button("[data-opens=new-game]")
    page.locator("#new-game [data-new-game='2']").dblclick()
    expect(page.locator("#give-up")).to_be_visible()
    page.locator("#give-up .danger:enabled").press("Enter")
    eventually(lambda: table.stored("sent"))
    assert [tally(bot_for(page, server), suits) for suits in (2, 1)] == [(1, 0), (0, 0)]
    table.lose()
    table.open()
    assert (table.stored("game")["deal"]["suits"], table.stored("game")["actions"]) == (2, [])


def test_the_clock_stops_while_the_game_is_paused_hidden_or_closed(device):
    table = device()
    page = table.page
    page.clock.install(time=0)
    table.open()
    page.clock.pause_at(3600)
    table.press_button("#stock")
    page.clock.fast_forward(10_000)
    table.press_button("#pause")
    expect(page.locator("#cards")).to_have_css("opacity", "0")
    page.keyboard.press("d")
    page.clock.fast_forward(60_000)
    page.keyboard.press("Escape")
    expect(page.locator("#cards")).to_have_css("opacity", "1")
    page.evaluate(HIDE, True)
    page.clock.fast_forward(60_000)
    page.evaluate(HIDE, False)
    page.clock.fast_forward(5_000)
    page.goto("/robots.txt")
    page.clock.fast_forward(60_000)
    table.open()
    expect(page.locator("#clock")).to_have_text("0:15")
    assert table.stored("game")["actions"] == [["deal"]]


def test_two_tabs_play_one_game_and_send_it_once(device, server):
    one = device().open()
    other = Casual(one.page.context.new_page()).open()
    one.press_button("#stock")
    expect(other.page.locator(".stock-count")).to_have_text("4")
    other.press_button("#undo")
    expect(one.page.locator(".stock-count")).to_have_text("5")
    other.press_button("#stock")
    other.press_button("[data-opens=new-game]")
    other.press_button("#restart")
    expect(one.page.locator(".stock-count")).to_have_text("4")
    one.lose()
    expect(other.page.locator("#give-up")).to_be_hidden()
    other.next_game()
    expect(one.page.locator("#result")).to_be_hidden()
    assert one.shown() == other.shown()
    eventually(lambda: one.stored("sent"))
    assert tally(bot_for(one.page, server)) == (1, 0)


def test_a_hint_is_the_servers_and_the_browsers_when_the_server_hangs(device):
    table = device().open()
    page = table.page
    with page.expect_response("**/api/casual/hints") as asked:
        table.press_button("#hint")
    assert asked.value.json()["actions"]
    expect(page.locator("#hint-note")).to_be_visible()
    table.press_button("#stock")
    page.route("**/api/casual/hints", lambda route: None)
    table.press_button("#hint")
    table.press_button("#play-hint")
    assert (len(table.stored("game")["actions"]), table.stored("game")["hinted"]) == (2, [0, 1])


def test_the_chosen_grade_is_dealt_shown_and_remembered(device):
    table = device().open()
    table.press_button("[data-opens=new-game]")
    table.page.get_by_label("Next deal").select_option("Hard deal")
    deal = {"suits": 1, "deck": table.stored("game")["deal"]["deck"]}
    table.store("deals.1", [deal | {"id": grade, "grade": grade} for grade in ("easy", "hard", "medium")])
    table.press_button("[data-new-game='1']")
    expect(table.page.locator(".bar-title")).to_contain_text("Hard deal", use_inner_text=True)
    expect(table.open().page.locator("#grade")).to_have_value("hard")


def test_a_dead_end_is_noticed_with_no_network(device):
    decks = (deck_for(number, 4) for number in count())
    deck = next(d for d in decks if is_dead_end(rules.View.of(rules.Game.start(d).replay([rules.Deal()] * 5).table)))
    table = device()
    table.page.goto("/robots.txt")
    log = {"actions": [["deal"]] * 4, "times_ms": [0] * 4, "hinted": []}
    table.store("game", {"id": "a" * 16, "deal": {"id": "stuck", "suits": 4, "deck": deck}, **log})
    table.open().page.context.set_offline(True)
    table.press_button("#stock")
    expect(table.page.locator("#dead-end")).to_be_visible()


@pytest.mark.parametrize("fault", [BLOCKED, FULL], ids=["blocked", "full"])
def test_without_storage_the_player_is_told_and_games_are_still_played_and_sent(device, server, fault):
    table = device()
    page = table.page
    page.add_init_script(fault)
    page.goto("/play/")
    expect(page.locator("#unstored")).to_be_visible()
    table.lose()
    eventually(lambda: tally(bot_for(page, server)) == (1, 0))
    table.next_game()


def test_a_bad_log_and_a_damaged_game_are_reported_and_hold_nothing_up(device, server):
    table = device().open()
    page = table.page
    game = table.stored("game")
    page.goto("/robots.txt")
    for order, actions in enumerate([[["undo"]], [["deal"]]]):
        body = {"id": str(order) * 16, "deal": game["deal"]["id"], "actions": actions, "times_ms": [0]}
        table.store(f"finished.{body['id']}", {"order": order, "suits": 1, "won": False, "body": body})
    table.store("game", game | {"actions": [["move", 0, 99, 1]], "times_ms": [0]})
    table.open()
    expect(page.locator("#rejected")).to_be_visible()
    table.press_button("#rejected button")
    expect(page.locator("#damaged")).to_be_visible()
    eventually(lambda: not table.waiting())
    assert tally(bot_for(page, server)) == (1, 0)


def test_a_game_whose_reply_is_lost_counts_once_and_is_sent_from_another_page(device, server):
    table = device().open()
    page = table.page
    page.route(SENDING, lambda route: (route.fetch(), route.abort()))
    with page.expect_event("requestfailed"):
        table.lose()
    expect(page.get_by_text("Saved on this device.")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    page.goto("/guide/")
    eventually(lambda: not table.waiting())
    assert tally(bot_for(page, server)) == (1, 0)


def _with_a_waiting_game(device, server, name):
    bot, table = Bot(server.url), device()
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert bot.submit("/accounts/register/", form).status_code == 302
    become(table.page, bot)
    table.page.route(SENDING, lambda route: route.abort())
    table.open().lose()
    return table, table.page


def test_a_game_that_waits_through_a_logout_goes_only_to_its_player(device, server):
    table, page = _with_a_waiting_game(device, server, "Meera")
    page.goto("/accounts/")
    with page.expect_navigation():
        page.get_by_role("button", name="Log out").click()
    page.unroute(SENDING)
    table.open().lose()
    eventually(lambda: table.stored("sent"))
    assert (tally(bot_for(page, server)), len(table.waiting())) == ((1, 0), 1)

    meera = Bot(server.url)
    meera.submit("/accounts/login/", {"username": "Meera", "password": PASSWORD})
    become(page, meera)
    page.goto("/guide/")
    eventually(lambda: not table.waiting())
    assert tally(meera) == (1, 0)


@pytest.mark.parametrize(("name", "logs_out"), [("Lata", True), ("Mohan", False)], ids=["logout", "lost session"])
def test_the_next_account_gets_neither_the_unfinished_game_nor_those_that_wait(device, server, name, logs_out):
    table, page = _with_a_waiting_game(device, server, name)
    eventually(lambda: table.stored("owner"))
    table.next_game()
    table.press_button("#stock")
    cards, other = table.shown(), Bot(server.url)
    other.start(suits=1, daily="today")
    page.goto("/accounts/" if logs_out else "/robots.txt")
    if logs_out:
        with page.expect_navigation():
            page.get_by_role("button", name="Log out").click()
    become(page, other)
    page.unroute(SENDING)
    page.goto("/play/")
    if not logs_out:
        expect(page.locator("#set-aside")).to_be_visible()
    expect(page.locator(".stock-count")).to_have_text("5")
    table.saved().lose()
    eventually(lambda: table.stored("sent"))
    assert (tally(other), len(table.waiting())) == ((1, 0), 1)

    first = Bot(server.url)
    first.submit("/accounts/login/", {"username": name, "password": PASSWORD})
    become(page, first)
    page.goto("/robots.txt")
    table.open()
    expect(page.locator(".stock-count")).to_have_text("4")
    eventually(lambda: not table.waiting())
    assert (table.shown(), tally(first)) == (cards, (1, 0))


def test_a_deleted_players_waiting_game_makes_no_new_guest(device, server):
    table, page = _with_a_waiting_game(device, server, "Kabir")
    page.goto("/accounts/delete/")
    page.unroute(SENDING)
    page.locator("[type=password]").fill(PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Delete everything").click()
    eventually(lambda: not table.waiting() and not table.stored("game"))
    assert bot_for(page, server).get("/api/me").json()["player"] is None


def test_the_unsent_moves_of_a_servers_game_are_sent_from_any_page(seat):
    me = seat()
    wire = Wire(me.page)
    me.table.open(me.game)
    wire.cut()
    me.table.act(["deal"])
    me.page.goto("/robots.txt")
    wire.mend()
    me.page.goto("/guide/")
    eventually(lambda: not any(".unsent." in key for key in me.page.evaluate("Object.keys(localStorage)")))
    assert me.bot.play(me.game, [])["seq"] == 1


def test_a_dailys_result_has_three_choices_and_leads_to_casual_play(device, server):
    bot, page = Bot(server.url), device().page
    game = bot.start(suits=1, daily="today")
    bot.play(game, [["deal"], ["resign"]])
    become(page, bot)
    Table(page).open(game)
    choices = page.locator("#result .button:visible")
    expect(choices).to_have_text(["Share", "Another deal", "More"])
    page.get_by_role("link", name="Another deal").click()
    expect(page).to_have_url(f"{server.url}/play/")
    Casual(page).saved()
