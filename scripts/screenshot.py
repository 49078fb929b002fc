"""Takes the README's picture of the table from a real game: ``python -m scripts.screenshot``."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.checks import become, launch_chromium
from tests.browser.table_driver import Table
from tests.server import Bot, Server

PICTURE = Path(__file__).parent.parent / "docs" / "table.jpg"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        bot = Bot(server.url)
        game = bot.start(suits=2, seed="peacock")
        line = server.winning_line(game["deal"]["id"])
        deals = [index for index, action in enumerate(line) if action == ["deal"]]
        bot.play(game, line[: deals[3] - 4])

        browser = launch_chromium(playwright)
        page = browser.new_page(base_url=server.url, viewport={"width": 1200, "height": 720}, reduced_motion="reduce")
        become(page, bot)
        Table(page).open(game)
        page.screenshot(path=PICTURE, quality=75)
        browser.close()


if __name__ == "__main__":
    main()
