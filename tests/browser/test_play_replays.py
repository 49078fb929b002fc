"""Replays, the solution and reviews."""

import re

from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, become, scrolls_sideways
from tests.browser.table_driver import faces
from tests.server import Bot


def test_a_rivals_replay_opens_from_the_board_once_unsealed_and_can_be_played_on(seat, line):
    rival, me = seat(), seat(**PHONE, reduced_motion="reduce")
    tenth = rival.bot.play(rival.game, line[:10])
    rival.bot.play(rival.game, line[10:])
    replay = f"{rival.game['url']}replay/"
    me.page.goto(replay)
    expect(me.page.get_by_text("still sealed")).to_be_visible()

    me.bot.play(me.game, [["deal"], ["resign"]])
    me.page.goto(me.game["deal"]["url"])
    me.page.locator(f"a[href='{replay}']").tap()
    me.page.get_by_label("Position in the game").fill("9")
    me.page.get_by_role("button", name="Step forward").tap()
    assert me.table.shown() == faces(tenth)

    me.page.get_by_role("button", name="Play on from here").tap()
    expect(me.page).to_have_url(re.compile(r"/games/\w+/$"))
    assert me.table.saved().shown() == faces(tenth)
    expect(me.page.locator(".badge:visible")).to_have_text("Practice")


def test_the_solution_plays_to_the_win(seat, line):
    me = seat(reduced_motion="reduce")
    me.bot.play(me.game, [["resign"]])
    me.page.goto(f"{me.game['deal']['url']}solution/")
    me.page.get_by_label("Position in the game").fill(str(len(line) - 3))
    me.page.get_by_label("Speed").select_option("8")
    me.page.get_by_role("button", name="Play", exact=True).click()
    expect(me.page.locator("#score")).to_have_text(str(1300 - me.game["deal"]["par"]))
    assert me.table.shown() == [[]] * 10


def test_a_review_shows_a_winning_line_from_where_the_game_could_last_be_won(seat, line):
    me = seat(**PHONE, reduced_motion="reduce")
    left = me.bot.play(me.game, [*line[:30], ["resign"]])
    me.page.goto(me.game["url"])
    me.page.locator(".result-more summary").tap()
    me.page.get_by_role("link", name="Lessons").tap()
    me.page.get_by_role("button", name="With every card known").tap()
    expect(me.page.locator("#verdict")).to_have_text("This game could still be won when it ended.")
    expect(me.page.locator("#chart")).to_be_visible()
    assert me.table.shown() == faces(left)
    me.page.get_by_role("button", name="Win in").tap()
    me.page.keyboard.press("End")
    assert me.table.shown() == [[]] * 10


def test_a_review_that_has_failed_says_so_and_is_not_asked_for_again(seat, line):
    me, asked = seat(), []
    me.bot.play(me.game, [*line[:3], ["resign"]])
    refusal = {"code": "review_failed", "message": "This game could not be reviewed."}
    me.page.route("**/api/games/*/lessons", lambda route: asked.append(route.fulfill(status=409, json=refusal)))
    me.page.clock.install()
    me.page.goto(f"{me.game['url']}review/")
    expect(me.page.locator("#lessons .review-pending")).to_be_hidden()
    me.page.clock.run_for(10_000)
    expect(me.page.locator("#review")).to_contain_text(refusal["message"])
    expect(me.page.get_by_role("button", name="Step back")).to_be_enabled()
    assert len(asked) == 1


def test_a_lesson_plays_its_plan_on_the_table_and_is_played_on_from_the_position_shown(seat):
    me = seat(**PHONE, reduced_motion="reduce")
    me.bot.play(me.game, [*[["deal"]] * 5, ["resign"]])
    me.page.goto(f"{me.game['url']}review/")
    expect(me.page.locator("#lesson-reason")).to_contain_text("A better plan would have")
    expect(me.page.locator("#lesson-played")).to_have_text("You dealt from the stock.")
    [lesson, *_], before = me.bot.get(f"/api/games/{me.game['id']}/lessons").json()["lessons"], me.table.shown()
    for _ in lesson["better"]:
        me.page.get_by_role("button", name="Show me").tap()
    end = lesson["seq"] + len(lesson["better"])
    expect(me.page.locator("#place")).to_have_text(f"{end} / {end}")
    assert me.table.shown() != before

    planned = me.table.shown()
    me.page.get_by_role("button", name="Play on from here").tap()
    expect(me.page).to_have_url(re.compile(r"/games/\w+/$"))
    # The card that the plan turns was hidden in the lesson.
    assert [len(cards) for cards in me.table.saved().shown()] == [len(cards) for cards in planned]
    expect(me.page.locator("#moves")).to_have_text(str(len(lesson["better"])))


def test_a_lesson_fits_a_phone_names_cards_and_is_still_open_after_back(seat, line):
    me = seat(**PHONE, reduced_motion="reduce")
    page = me.page
    me.bot.play(me.game, [*line[:3], ["resign"]])
    found = [{"seq": seq, "played": line[seq], "better": [["deal"]], "reason": "missed_column"} for seq in (1, 2)]
    page.route("**/api/games/*/lessons", lambda route: route.fulfill(json={"status": "ready", "lessons": found}))
    page.goto(f"{me.game['url']}review/")
    page.get_by_role("button", name="Next").tap()
    expect(page.locator("#lesson-place")).to_have_text("Lesson 2 of 2")
    expect(page.locator("#lesson-played")).to_have_text(
        re.compile(r"^You put the .* of spades on the \w+ of spades\.$")
    )
    for part in ("#lesson-played", "#lesson-reason", "#show-plan"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="from here")).to_have_text(["Play on from here"])

    page.get_by_role("button", name="Play on from here").tap()
    me.table.saved()
    page.go_back()
    expect(page.locator("#lesson-place")).to_have_text("Lesson 2 of 2")
    expect(page.locator("#place")).to_have_text("2 / 3")


def expect_cards(page, **counts):
    for table, count in counts.items():
        expect(page.locator(f"#{table} .cards > .card:not(.leaving, .ghost)")).to_have_count(count)


def test_two_games_are_compared_from_where_they_parted_and_a_phone_shows_one_at_a_time(seat, line):
    rival, me = seat(), seat(**PHONE, reduced_motion="reduce")
    page = me.page
    rival.bot.play(rival.game, line)
    me.bot.play(me.game, [*line[:4], ["deal"], ["resign"]])
    page.goto(f"{me.game['url']}compare/{rival.game['id']}/")
    expect(page.get_by_role("heading", level=1)).to_contain_text("beat you")
    expect(page.locator("#place")).to_have_text(f"4 / {len(line)}")
    expect(page.locator("#own .stock")).to_have_attribute("data-mark", "source")
    expect(page.locator("[data-count=turned] .chart-other")).to_have_attribute("d", re.compile(r"H100\.00V0$"))
    expect(page.locator("[data-count=turned]")).to_be_in_viewport(ratio=1)
    expect(page.locator("#other")).to_be_hidden()
    assert (axe_findings(page), scrolls_sideways(page)) == ([], False)

    page.get_by_role("button", name="Step forward").tap()
    page.locator("[data-shows=other]").tap()
    expect(page.locator("#own")).to_be_hidden()
    expect(page.locator("#other")).to_be_visible()
    expect(page.locator("#place")).to_have_text(f"5 / {len(line)}")
    expect_cards(page, own=64, other=54)

    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.locator("#own")).to_be_visible()
    page.locator("#other .pile").first.press("l")
    expect(page.locator("#place")).to_have_text(f"6 / {len(line)}")
    page.get_by_label("Position in the game").fill(str(len(line)))
    expect_cards(page, own=64, other=0)
    page.get_by_role("button", name="Where you parted").tap()
    expect_cards(page, own=54, other=54)


def test_a_sealed_deals_games_are_compared_by_their_charts_alone(visitor, server):
    rival, me, page = Bot(server.url), Bot(server.url), visitor(**PHONE)
    code = rival.post("/api/challenges", {"suits": 1, "seats": 3}).json()["code"]
    theirs, own = (bot.start(challenge=code) for bot in (rival, me))
    rival.play(theirs, [["deal"], ["resign"]])
    me.play(own, [*server.winning_line(own["deal"]["id"])[:30], ["resign"]])
    become(page, me)
    page.goto(f"{own['url']}compare/{theirs['id']}/")
    expect(page.get_by_role("heading", level=1)).to_contain_text("You beat")
    expect(page.locator("[data-count=turned] .chart-own")).to_have_attribute("d", re.compile("V0"))
    expect(page.locator("#opens")).to_contain_text("when nobody else can play these cards, by")
    expect(page.locator(".card")).to_have_count(0)
    assert (axe_findings(page), scrolls_sideways(page)) == ([], False)
