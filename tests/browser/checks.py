"""Screens, and checks that hold for every page."""

from tests.outside import ROOT, missing, program
from tests.server import Bot

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

_AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


def launch_chromium(playwright):
    # The whole browser also builds its own window for every context, which doubles the time that the tests take.
    path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", install="Chromium")
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


def watch_for_faults(context, report):
    """Report each script error, each thing that the content security policy blocks, each 500 and each missing file."""

    def check(response):
        if response.status == 500 or (response.status == 404 and "/static/" in response.url):
            report(f"{response.status} from {response.request.method} {response.url}")

    context.on("weberror", lambda event: report(f"{event.error} on {event.page and event.page.url}"))
    context.on("console", lambda line: "Content Security Policy" in line.text and report(line.text))
    context.on("response", check)


def bot_for(page, server):
    """A bot that is the same player as the page. If the page has no player yet, use `become` after starting a game."""
    return Bot(server.url, {cookie["name"]: cookie["value"] for cookie in page.context.cookies()})


def become(page, bot):
    """Make the page the bot's player."""
    page.context.add_cookies([{"name": name, "value": value, "url": bot.url} for name, value in bot.cookies.items()])


def axe_findings(page):
    if not _AXE.exists():
        missing("axe is missing: install Node.js and run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text())
    violations = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false }).then((r) => r.violations)")
    return [f"{found['id']}: {node['html'][:120]}" for found in violations for node in found["nodes"]]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
