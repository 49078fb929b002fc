"""How the table behaves in chosen positions."""

import pytest
from playwright.sync_api import expect

import game as rules
from tests.browser.checks import DESKTOP, PHONE
from tests.browser.staged import Staged
from tests.browser.table_driver import faces
from tests.game.tables import deck_for, draw, run, wander

STOCK = "KD " * 10
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}


@pytest.fixture
def at(seat):
    def stage(table, screen=DESKTOP, motion="reduce"):
        me = seat(**screen, reduced_motion=motion)
        me.staged = Staged(me.page, table)
        me.table.open(me.game)
        return me

    return stage


def test_the_pages_rules_agree_with_the_engine(at):
    cases = []
    for number, suits in enumerate([1, 2, 4, 1]):
        for before, action, after in wander(deck_for(number, suits), number, 80):
            if action != rules.Undo():
                legal = sorted(map(rules.action_to_json, rules.legal_actions(before.table)))
                views = [rules.View.of(game.table).to_json() for game in (before, after)]
                cases.append((views[0], rules.action_to_json(action), legal, faces(views[1])))
    answers = at(draw()).page.evaluate(
        """async (cases) => {
          const { refusal, advance } = await import(document.querySelector("link[href$='/rules.js']").href);
          const upTo = (count) => [...Array(count).keys()];
          const moves = upTo(10).flatMap((from) => upTo(10).flatMap((to) => upTo(13).map((n) => [from, to, n + 1])));
          const actions = [["deal"], ...moves.map((move) => ["move", ...move])];
          return cases.map(([view, made]) => [actions.filter((each) => !refusal(view, each)), advance(view, made)]);
        }""",
        [[view, action] for view, action, _, _ in cases],
    )
    for (_, _, legal, after), (allowed, forecast) in zip(cases, answers, strict=True):
        assert allowed == legal
        for foreseen, column in zip(faces(forecast), after, strict=True):
            assert all(mine in ("??", theirs) for mine, theirs in zip(foreseen, column, strict=True))


def test_a_tap_sends_a_run_to_its_own_suit_then_to_any_fit_then_to_a_gap(at):
    me = at(draw("KS 7S", "KS 7D", "KS 2D", "KS 8H", "KS 8S", ""), PHONE)
    for source in range(3):
        me.table.tap(source)
        me.table.saved()
    assert [column[-1] for column in me.table.shown()[3:6]] == ["7D", "7S", "2D"]


def test_the_first_frame_of_even_a_winning_tap_only_sets_the_cards_off_and_the_rest_follows(at):
    me = at(draw("AS", run("K", "2"), runs="S" * 7, rest=""), PHONE, motion="no-preference")
    me.page.evaluate(
        """() => {
          const look = () => ({
            ace: document.querySelector("[data-card=AS]").style.transform,
            moves: document.querySelector("#moves").textContent,
            result: !document.querySelector("#result").hidden,
          });
          window.before = look();
          window.firstFrame = new Promise((resolve) => {
            addEventListener("pointerup", () => requestAnimationFrame(() => resolve(look())));
          });
        }"""
    )
    me.table.tap(0)
    before, first_frame = me.page.evaluate("before"), me.page.evaluate("firstFrame")
    assert [name for name in before if before[name] != first_frame[name]] == ["ace"]
    expect(me.page.locator("#moves")).to_have_text("1")
    expect(me.page.locator("#result")).to_be_visible()
    expect(me.page.locator("#voice")).to_contain_text("Column 1 to column 2")


def test_a_reply_that_only_confirms_a_move_does_not_draw_it_again(at):
    me = at(draw("KS 7S", "KS 8H"), motion="no-preference")
    me.page.evaluate(
        """() => {
          window.changes = [];
          new MutationObserver((records) => changes.push(...records.map((record) => record.oldValue)))
            .observe(document.querySelector("#cards"), { attributeFilter: ["aria-busy"], attributeOldValue: true });
        }"""
    )
    me.table.play([["move", 0, 1, 1]])
    assert me.page.evaluate("changes") == [None, "true"]


def test_a_drop_beside_the_right_column_counts_and_a_wrong_one_says_why(at):
    me = at(draw("KS 7S", "KS 7D", "KC", "KC", "KS 8H"))
    me.table.drag(0, 8, 1)
    expect(me.page.locator("#flash")).to_contain_text("one higher")
    me.table.drag(0, 5, 1)
    assert me.table.saved().shown()[4] == ["KS", "8H", "7S"]


def test_the_stock_says_why_it_will_not_deal_and_points_out_the_empty_column(at):
    me = at(draw("KS QS", "KC", "", stock=STOCK))
    me.table.act(["deal"])
    expect(me.page.locator("#flash")).to_have_text("Fill every empty column before you deal.")
    expect(me.page.locator(".pile[data-mark=target]")).to_have_attribute("aria-label", "Column 3: empty")


def test_hints_cycle_are_shown_on_the_table_and_can_be_played(at):
    me = at(draw("KH 8S", "2D | 7S", stock=STOCK))
    for text in ("1 of 2: Turns a card", "2 of 2: Brings new cards", "1 of 2: Turns a card"):
        me.page.locator("#hint").click()
        expect(me.page.locator("#hint-reason")).to_contain_text(text)
    expect(me.page.locator(".card[data-mark=source]")).to_have_attribute("data-card", "7S")
    expect(me.page.locator(".card[data-mark=target]")).to_have_attribute("data-card", "8S")
    me.page.get_by_role("button", name="Play it").click()
    assert me.table.saved().shown()[:2] == [["KH", "8S", "7S"], ["2D"]]
    expect(me.page.locator("#voice")).to_contain_text(
        "Column 2 to column 1: 7 of spades. Turned up in column 2: 2 of diamonds."
    )


@pytest.mark.parametrize("connected", [True, False], ids=["online", "offline"])
def test_a_plan_is_walked_through_a_step_at_a_time_and_the_walk_ends_with_it(at, connected):
    me = at(draw("KH 8S", "KH 9D", "KH 7D", "2D | 6H 8H 7S"))
    reason = me.page.locator("#hint-reason")
    me.page.locator("#hint").click()
    expect(reason).to_have_text("3 moves: turns a card and builds in suit.")
    if not connected:
        me.staged.cut()
        expect(me.page.locator("#connection")).to_have_attribute("data-state", "offline")
    me.page.get_by_role("button", name="Walk me through").click()
    for step in (2, 3):
        expect(reason).to_have_text(f"Step {step} of 3. This plan turns a card and builds in suit.")
        expect(reason).to_be_visible()
        me.page.keyboard.press("m")
    me.staged.up = True
    assert me.table.saved().shown()[3] == ["2D"]
    expect(me.page.locator("#hint-note")).to_be_hidden()
    expect(me.page.locator("#hint")).to_have_attribute("aria-busy", "false")


def test_a_dead_end_is_announced_and_can_be_undone(at):
    me = at(draw("KH 8S", "2D | 7S"))
    expect(me.page.locator("#dead-end")).to_be_hidden()
    me.table.play([["move", 1, 0, 1]])
    expect(me.page.locator("#voice")).to_contain_text("No useful move is left")
    me.page.locator("#dead-end").get_by_role("button", name="Undo").click()
    expect(me.page.locator("#score")).to_have_text("498")
    expect(me.page.locator("#dead-end")).to_be_hidden()


def test_a_dead_end_that_the_server_does_not_see_is_announced_too(at):
    """Threes can lie on the fours in 60 ways, and sevens on the eights in 30."""
    tops = ["4S 3S", "4S 3H", "4S 3D", "4S", "4S", "8S 7S", "8S 7H", "8S 7H", "8S", "8S"]
    me = at(draw(*(f"2D | {'KH ' * (column % 5 + 1)}{top}" for column, top in enumerate(tops))))
    assert not me.staged.state()["dead_end"]
    expect(me.page.locator("#dead-end")).to_be_visible()


@pytest.mark.parametrize("first", ["ArrowRight", "Home"])
def test_the_arrows_work_on_a_newly_opened_table(at, first):
    me = at(draw("KS 7S", "KS 8H"))
    for key in (first, "Enter", "ArrowRight", "Enter"):
        me.page.keyboard.press(key)
    assert me.table.saved().shown()[1] == ["KS", "8H", "7S"]


def test_escape_takes_a_hint_off_the_table(at):
    me = at(draw("KH 8S", "2D | 7S", stock=STOCK))
    for _ in range(2):
        me.page.keyboard.press("h")
        expect(me.page.locator("#hint-reason")).to_contain_text("1 of 2")
        expect(me.page.locator("#hint-note")).to_be_visible()
        me.page.keyboard.press("Escape")
        expect(me.page.locator("#hint-note")).to_be_hidden()
        expect(me.page.locator("[data-mark]")).to_have_count(0)


@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_in_a_column_of_35_cards_each_shows_its_rank_and_suit_and_the_run_can_be_picked_up(at, screen):
    me = at(draw(f"2D 2D 2D 2D 2D | {run('K', '4', 'H')} {run('K', '4', 'D')} {run('J', '2')}", "KH QD", ""), screen)
    covered = me.page.evaluate(
        """() => [...document.querySelectorAll("#cards .card")].filter((card) => card.dataset.card)
          .map((card) => [card.getBoundingClientRect(), card.querySelector(".card-index").getBoundingClientRect()])
          .filter(([card]) => card.left < document.querySelector(".pile").getBoundingClientRect().right - 2)
          .sort(([one], [other]) => one.top - other.top)
          .map(([card, index], row, all) => [index.height, index.bottom - (all[row + 1]?.[0].top ?? innerHeight)])"""
    )
    assert len(covered) == 30
    assert all(height >= 7 and overlap <= 1 for height, overlap in covered), covered
    me.table.play([["move", 0, 2, 3], ["move", 0, 1, 7]])
    assert [len(column) for column in me.table.shown()[:3]] == [25, 9, 3]


def test_turning_the_phone_ends_a_drag_harmlessly_and_refits_the_table(at):
    me = at(draw("KS 7S", "KS 8H"), PHONE)
    before = me.table.shown()
    me.table.press(*me.table.point(0))
    me.table.slide(*me.table.point(1))
    expect(me.page.locator(".dragged")).to_have_count(1)
    me.page.set_viewport_size(SIDEWAYS["viewport"])
    expect(me.page.locator(".dragged")).to_have_count(0)
    me.table.release()
    assert me.table.saved().shown() == before
    assert me.table.play([["move", 0, 1, 1]]).shown()[1][-1] == "7S"


def test_a_drag_downwards_scrolls_nothing_and_two_quick_undos_are_two_with_no_zoom(at):
    me = at(draw("KS 7S", "KS 8H", stock=STOCK), PHONE)
    touch, (x, y) = me.page.context.new_cdp_session(me.page), me.table.point(0)
    touch.send("Input.synthesizeScrollGesture", {"x": x, "y": y, "yDistance": 300, "gestureSourceType": "touch"})
    me.table.play([["move", 0, 1, 1], ["deal"]])
    undo = me.page.locator("#undo").bounding_box()
    for _ in range(2):
        me.page.touchscreen.tap(undo["x"] + undo["width"] / 2, undo["y"] + undo["height"] / 2)
    expect(me.page.locator("#moves")).to_have_text("3")
    assert me.page.evaluate("[scrollY, visualViewport.scale]") == [0, 1]
    assert me.page.evaluate("getComputedStyle(document.documentElement).overscrollBehaviorY") == "none"
    assert me.page.locator("#undo").evaluate("(undo) => getComputedStyle(undo).touchAction") == "manipulation"


def test_two_tables_stand_on_one_page_and_each_takes_only_its_own_input(at):
    me = at(draw("KS 7S", "KS 8H", stock=STOCK))
    before = me.table.shown()
    me.page.evaluate(
        """async (view) => {
          const { Table } = await import(document.querySelector("link[href$='/table.js']").href);
          const root = document.querySelector("[data-table]").cloneNode(true);
          for (const card of root.querySelectorAll(".card")) card.remove();
          for (const part of root.querySelectorAll("[id]")) part.removeAttribute("id");
          root.classList.add("second");
          document.querySelector("#game").append(root);
          document.querySelector("#game").style.gridTemplateRows = "auto 1fr 1fr";
          const table = new Table(root, { animated: false, shortcuts: true });
          window.intents = [];
          Object.assign(table, { playable: true, onIntent: (action) => intents.push(action) });
          table.show(view);
        }""",
        rules.View.of(draw("KH 3D", "KC", "KH 4D", stock=STOCK * 2)).to_json(),
    )
    second = me.page.locator(".second")
    second.locator(".stock").click()
    second.locator(".pile").first.click(position={"x": 20, "y": 50})
    me.page.keyboard.type("13")
    assert me.page.evaluate("intents") == [["deal"], ["move", 0, 2, 1], ["move", 0, 2, 1]]
    expect(second.locator(".voice")).to_contain_text("Holding 3 of diamonds")
    expect(me.page.locator("#voice")).not_to_contain_text("Holding")
    assert me.page.locator(".stock-count").all_text_contents() == ["1", "2"]
    assert me.table.shown() == before
    assert me.table.play([["move", 0, 1, 1]]).shown()[1][-1] == "7S"
    assert len(me.page.evaluate("intents")) == 3
