"""The main path through the site in Firefox and WebKit. Every other browser test runs in Chromium."""

from contextlib import suppress

import pytest
from selenium.common import TimeoutException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import url_contains
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import engines
from tests.browser.table_driver import Table, faces
from tests.server import PATIENCE, Bot, eventually
from tests.upgrade.sites import server_on

NOTE_FAULTS = """
window.faults = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(kind, (event) => faults.push(String(event.message ?? event.reason ?? event.blockedURI)));
}
"""


class DrivenTable(Table):
    """The table, played with a mouse through WebDriver."""

    def __init__(self, driver):
        super().__init__(self)
        self.driver = driver

    def evaluate(self, function):
        return self.driver.execute_script(f"return ({function})()")

    def wait_until(self, connection):
        eventually(lambda: self.evaluate("() => document.querySelector('#connection')?.dataset.state") == connection)

    def click(self, selector):
        self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def tap(self, column, count=1):
        self._stroke(self.point(column, count))

    def drag(self, source, target, count):
        self._stroke(self.point(source, count), self.point(target))

    def _stroke(self, start, *rest):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*start).pointer_down()
        for point in rest:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        actions.perform()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, since it is killed. The day is fixed, because not every daily's win begins with two moves."""
    with server_on(tmp_path_factory.mktemp("data"), None, moment="2026-12-30T12:00:00+00:00", ticking=True) as running:
        yield running


@pytest.fixture(params=[engines.firefox, engines.webkit])
def driver(request, tmp_path):
    with request.param(tmp_path) as launched:
        launched.set_window_size(1200, 850)
        launched.implicitly_wait(PATIENCE)
        yield launched


def press_play(driver, server):
    """Whether it led to a game. On a busy machine, WebKit's driver can lose the first click in a new window."""
    driver.get(server.url)
    driver.find_element(By.CSS_SELECTOR, "#today .if-led[data-start-game]").click()
    with suppress(TimeoutException):
        return WebDriverWait(driver, PATIENCE / 3).until(url_contains("/games/"))


@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning:selenium")
def test_a_daily_is_started_played_and_resumed_after_an_outage(driver, server):
    table = DrivenTable(driver)
    assert any(press_play(driver, server) for _ in range(4))
    table.wait_until("saved")
    driver.execute_script(NOTE_FAULTS)

    bot = Bot(server.url, {cookie["name"]: cookie["value"] for cookie in driver.get_cookies()})
    game = bot.start(suits=1, daily="today")
    assert driver.current_url == server.url + game["url"]
    (_, *first), (_, *second) = server.winning_line(game["deal"]["id"])[:2]

    def saved(seq):
        """The cards, once the page and the server agree on them after this many actions."""
        eventually(lambda: bot.play(game, [])["seq"] == seq)
        table.wait_until("saved")
        assert table.shown() == faces(bot.play(game, []))
        return table.shown()

    dealt = saved(0)
    table.drag(*first)
    dragged = saved(1)
    assert dragged[first[1]][-1] == dealt[first[0]][-1]

    table.tap(second[0], second[2])
    assert saved(2) != dragged
    table.click("#undo")
    assert saved(3) == dragged

    server.stop(kill=True)
    try:
        table.wait_until("offline")
        table.drag(*second)
    finally:
        server.start()
    before_deal = saved(4)
    assert before_deal[second[1]][-1] == dragged[second[0]][-1]

    table.click("#stock")
    assert [column[:-1] for column in saved(5)] == before_deal
    assert driver.execute_script("return faults") == []
