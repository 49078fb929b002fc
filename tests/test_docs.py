"""The manual's examples run, and its links and tables stay true."""

import json
import os
import re
import subprocess
import sys
import tomllib

import pytest

from game import Refusal
from spiderhub.core import errors, limits
from tests.outside import ROOT
from tests.server import PATIENCE, Bot, Server
from tests.spiderhub.accounts.helpers import PASSWORD

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def example_in(page):
    return re.search(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


def run(code, *arguments, **variables):
    direct = os.environ | {"no_proxy": "*"} | variables
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(command, cwd=ROOT, env=direct, capture_output=True, text=True, timeout=3 * PATIENCE)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_bot_and_the_released_one_play_a_daily_within_the_rate_limits_on_boards_of_their_own(tmp_path):
    with Server(tmp_path, SPIDERHUB_RATE_LIMITS="on") as server:
        owner = Bot(server.url)
        owner.submit("/accounts/register/", {"username": "Robo", "password1": PASSWORD, "password2": PASSWORD})
        token = owner.post("/api/me/token").json()["token"]
        bot = json.loads(run(example_in("api.md"), server.url, BOT_TOKEN=token))
        guest = json.loads(run((ROOT / "tests" / "released_bot.py").read_text(), server.url))
    assert (bot["name"], bot["rank"], guest["guest"], guest["rank"]) == ("Robo", 1, True, 1)
    assert bot["moves"] > bot["hints"] > guest["hints"] == 3


def anchors_in(page):
    """As GitHub makes them from headings."""
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / (name or page.name)
    return target.exists() and (not anchor or anchor in anchors_in(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text())
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_changelog_begins_with_the_packages_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert re.search(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[1] == version


def test_the_api_page_names_every_limit_and_every_refusal():
    codes = {code for each in errors.codes_by_status().values() for code in each} - {"own_link", "too_many_friends"}
    names = [*Refusal, *codes, *(limit.name for limit in vars(limits).values() if isinstance(limit, limits.Limit))]
    text = (ROOT / "docs" / "api.md").read_text()
    assert [name for name in names if f"`{name}`" not in text] == []
