"""Chromium against a real server. Playwright's event loop upsets Django, so run this folder in its own process."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.checks import DESKTOP, launch_chromium
from tests.server import PATIENCE, Server

expect.set_options(timeout=PATIENCE * 500)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test, so a test must not count on an empty board for a daily."""
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def visitor(browser, server):
    """Makes a page for a new visitor, from Playwright's context options. Script and CSP errors fail the test."""
    contexts, faults = [], []

    def arrive(**options):
        context = browser.new_context(**{"base_url": server.url, "service_workers": "block", **DESKTOP, **options})
        context.on("weberror", lambda event: faults.append(str(event.error)))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        contexts.append(context)
        return context.new_page()

    yield arrive
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(visitor):
    return visitor()
