"""What the table and its result panel say of a challenge, and the counts that come from the server."""

from playwright.sync_api import expect

from tests.browser.checks import become
from tests.browser.table_driver import Table
from tests.server import Bot


def test_a_game_in_a_private_challenge_names_the_opponent_and_never_the_deals_board(page, server):
    me, rival = Bot(server.url), Bot(server.url)
    code = me.post("/api/challenges", {"suits": 1, "seats": 2}).json()["code"]
    mine, theirs = (bot.start(challenge=code) for bot in (me, rival))
    me.play(mine, [["deal"], ["resign"]])
    become(page, me)
    Table(page).open(mine)
    expect(page.locator("#result").get_by_text("Nobody else has finished yet.")).to_be_visible()
    expect(page.locator(".result-rank:visible")).to_have_count(0)
    name = rival.get("/api/me").json()["player"]["name"]
    expect(page.locator("#rivals .rival-name")).to_have_text(["1. You", name])

    rival.play(theirs, server.winning_line(theirs["deal"]["id"]))
    expect(page.locator("#result-rivals")).to_contain_text(f"{name} beat you Won in")
    expect(page.locator(".result-rank:visible")).to_have_count(0)
    expect(page.locator("#rivals [translate=no]")).to_have_text(name)
    expect(page.locator(f"a[href='{mine['deal']['url']}']")).to_have_count(0)

    rival.submit("/accounts/delete/", {"confirm": "on"})
    page.reload()
    expect(page.locator("#rivals .rival-name")).to_have_text(["1. A former player", "2. You"])


def test_challenge_a_friend_makes_a_link_for_all_and_gives_a_verdict_beside_the_rank_once_both_have_ended(seat, server):
    me, friend = seat(), Bot(server.url)
    me.bot.play(me.game, [["deal"], ["resign"]])
    me.table.open(me.game).page.locator("#result summary").click()
    with me.page.expect_navigation():
        me.page.get_by_role("button", name="Challenge a friend", exact=True).click()
    code = me.page.url.split("/")[-2]
    assert me.bot.get(f"/api/challenges/{code}").json()["seats"] == 200
    me.table.open(me.game)
    lines = me.page.locator(".result-rank:visible")
    expect(me.page.locator("#result").get_by_text("Nobody else has finished yet.")).to_be_visible()
    friend.play(friend.start(challenge=code), [["deal"], ["resign"]])
    expect(me.page.locator("#result-rivals")).to_contain_text("You drew with")
    expect(lines).to_contain_text(["Rank"])


def test_challenge_a_friend_says_when_it_will_be_on_fresh_cards(page, server):
    bot = Bot(server.url)
    game = bot.start(suits=1, seed="since closed")
    bot.play(game, [["deal"], ["resign"]])
    closing = f"Deal.objects.filter(pk={game['deal']['id']!r}).update(closes_at=timezone.now())"
    server.python(f"from django.utils import timezone; {closing}")
    become(page, bot)
    Table(page).open(game).page.locator("#result summary").click()
    expect(page.get_by_role("link", name="Challenge a friend on fresh cards")).to_be_visible()


def test_the_same_hint_after_a_reload_is_counted_once(seat):
    me = seat()
    for _ in range(2):
        me.table.open(me.game).page.locator("#hint").click()
        expect(me.page.locator("#hint-note")).to_be_visible()
        expect(me.page.locator("#hints-left")).to_have_text("2")


def test_restart_deals_from_the_start_though_a_game_played_on_is_unfinished(seat, line):
    me = seat()
    opening = me.table.open(me.game).shown()
    me.bot.play(me.game, [*line[:5], ["resign"]])
    me.bot.start(game=me.game["id"], at=3)
    me.page.locator("#result summary").click()
    with me.page.expect_navigation():
        me.page.get_by_role("button", name="Try again").click()
    assert me.table.saved().shown() == opening


def test_a_result_gives_the_best_position_and_once_the_day_turns_offers_the_new_daily(seat, line):
    me = seat()
    me.bot.play(me.game, [*line[:5], *[["undo"]] * 5, ["resign"]])
    turned = me.bot.get(f"/api/games/{me.game['id']}").json()["entry"]["turned"]
    assert turned
    me.page.clock.install()
    me.table.open(me.game)
    main = me.page.locator("#result .primary:visible")
    expect(me.page.locator("#result-heading")).to_have_text(f"0 runs, {turned} turned")
    expect(main).to_have_text("Share")
    me.page.clock.fast_forward("26:00:00")
    expect(main).to_have_text("Play today’s daily: One suit")
