"""Playing on through a bad network. The page's clock is moved by hand, so nothing waits for its timers."""

from playwright.sync_api import expect

from tests.browser.table_driver import Table, Wire, faces
from tests.server import eventually


def on_a_wire(seat):
    me = seat()
    me.page.clock.install()
    me.wire = Wire(me.page)
    me.table.open(me.game)
    return me


def as_time_passes(page, state):
    def reached():
        page.clock.run_for(1000)
        return page.locator("#connection").get_attribute("data-state") == state

    eventually(reached)


def stored(me):
    return me.bot.play(me.game, [])


def test_a_move_is_drawn_before_the_server_has_it_and_a_turned_card_shows_its_face_after(seat, line):
    me = on_a_wire(seat)
    _, source, target, _ = line[0]
    card = me.table.shown()[source][-1]
    me.wire.hold()
    me.table.act(line[0])
    expect(me.page.locator("#moves")).to_have_text("1")
    assert (me.table.shown()[target][-1], me.table.shown()[source][-1], stored(me)["seq"]) == (card, None, 0)
    me.wire.mend()
    assert me.table.saved().shown() == faces(stored(me))


def test_moves_made_while_the_line_is_cut_are_sent_when_it_is_back(seat, line):
    me = on_a_wire(seat)
    me.wire.cut()
    expect(me.page.locator("#offline")).to_be_visible()
    for action in (line[0], ["undo"], line[0]):
        me.table.act(action)
    me.wire.mend()
    as_time_passes(me.page, "saved")
    expect(me.page.locator("#offline")).to_be_hidden()
    me.table.play(line[1:4])
    assert (stored(me)["seq"], me.table.shown()) == (6, faces(stored(me)))


def test_a_line_that_goes_silent_is_noticed_and_no_action_is_made_twice(seat, line):
    me = on_a_wire(seat)
    for made, lost in enumerate(["heard", "sent"]):
        me.wire.lose(lost)
        me.wire.up = False
        me.table.act(line[made])
        as_time_passes(me.page, "offline")
        me.wire.mend()
        as_time_passes(me.page, "saved")
        assert (stored(me)["seq"], me.table.shown()) == (made + 1, faces(stored(me)))


def test_silence_is_noticed_within_ten_seconds_even_if_nobody_moves(seat):
    me = on_a_wire(seat)
    me.wire.lose("sent", "heard")
    me.wire.up = False
    me.page.clock.run_for(10_000)
    expect(me.page.locator("#offline")).to_be_visible()


def test_a_win_is_shown_as_saved_only_once_it_is(seat, line):
    me = seat()
    me.bot.play(me.game, line[:-1])
    me.page.clock.install()
    wire = Wire(me.page)
    me.table.open(me.game)
    wire.cut()
    me.table.act(line[-1])
    expect(me.page.locator("#result").get_by_text("This result is kept on your device")).to_be_visible()
    expect(me.page.locator("#result summary")).to_be_hidden()
    wire.mend()
    as_time_passes(me.page, "saved")
    expect(me.page.locator("#result summary")).to_be_visible()
    assert stored(me)["status"] == "won"


def test_a_second_tab_follows_the_first_and_a_reload_resumes(seat, line):
    me = seat()
    other = Table(me.page.context.new_page()).open(me.game)
    me.table.open(me.game).play(line[:3])
    expect(other.page.locator("#moves")).to_have_text(str(stored(me)["moves"]))
    other.play(line[3:5])
    me.page.reload()
    assert me.table.saved().shown() == other.shown() == faces(stored(me))
    assert stored(me)["seq"] == 5


def test_unsent_moves_give_way_to_what_was_played_elsewhere(seat, line):
    me = on_a_wire(seat)
    me.wire.cut()
    me.table.act(line[0])
    elsewhere = me.bot.play(me.game, [["deal"]])
    me.wire.mend()
    as_time_passes(me.page, "saved")
    expect(me.page.locator("#voice")).to_contain_text("moved on in another tab")
    me.page.locator("#dropped").get_by_role("button", name="Got it").click()
    assert me.table.shown() == faces(elsewhere) == faces(stored(me))


def test_moves_made_offline_are_sent_after_a_reload(seat, line):
    me = on_a_wire(seat)
    me.wire.cut()
    for action in (line[0], ["undo"], ["deal"]):
        me.table.act(action)
    expect(me.page.locator("#offline").get_by_text("kept on this device")).to_be_visible()
    me.page.reload()
    expect(me.page.locator("#offline")).to_be_visible()
    me.wire.mend()
    as_time_passes(me.page, "saved")
    assert (stored(me)["seq"], me.table.shown()) == (3, faces(stored(me)))


def test_kept_moves_that_can_no_longer_count_are_reported_in_the_result(seat, line):
    me = on_a_wire(seat)
    me.wire.cut()
    me.table.act(line[0])
    me.page.goto("about:blank")
    me.bot.play(me.game, [["resign"]])
    me.wire.mend()
    me.table.open(me.game)
    expect(me.page.locator("#result").get_by_text("1 unsaved move made here")).to_be_visible()


def test_with_storage_blocked_the_page_says_to_keep_it_open(seat, line):
    me = seat()
    me.page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }")
    wire = Wire(me.page)
    me.table.open(me.game)
    wire.cut()
    me.table.act(line[0])
    expect(me.page.locator("#offline").get_by_text("cannot store your moves")).to_be_visible()
    expect(me.page.locator("#voice")).to_contain_text("cannot store your moves")
    with me.page.expect_event("dialog") as asked:
        me.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"


def test_offline_after_a_reload_undo_takes_back_what_this_tab_saw_and_then_says_why_not(seat, line):
    me = on_a_wire(seat)
    me.page.goto("about:blank")
    first = me.bot.play(me.game, line[:1])
    me.table.open(me.game).play(line[1:2])
    me.page.reload()
    me.table.saved()
    me.wire.cut()
    expect(me.page.locator("#offline")).to_be_visible()
    for _ in range(2):
        me.table.act(["undo"])
    expect(me.page.locator("#flash")).to_contain_text("needs the connection")
    expect(me.page.locator("#score")).to_have_text("497")
    assert me.table.shown() == faces(first)
