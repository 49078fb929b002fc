"""The manual's examples run, and its links and tables stay true."""

import json
import os
import re
import subprocess
import sys

import pytest

from game import Refusal
from spiderhub.core import limits
from tests.outside import ROOT
from tests.server import PATIENCE, Server

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_example(page, *arguments):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]
    direct = os.environ | {"no_proxy": "*"}
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(command, cwd=ROOT, env=direct, capture_output=True, text=True, timeout=3 * PATIENCE)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_bot_plays_a_daily_to_its_end_within_the_rate_limits(tmp_path):
    with Server(tmp_path, SPIDERHUB_RATE_LIMITS="on") as server:
        entry = json.loads(run_example("api.md", server.url))
    assert entry["rank"] == 1
    assert entry["hints"] >= entry["moves"] > 0


def test_the_librarys_example_holds():
    assert run_example("records.md") == ""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_api_page_names_every_limit_and_every_refusal_by_the_rules():
    names = [*Refusal, *(limit.name for limit in vars(limits).values() if isinstance(limit, limits.Limit))]
    text = (ROOT / "docs" / "api.md").read_text()
    assert [name for name in names if f"`{name}`" not in text] == []
