"""The page of each suit count: a casual table, with a guide beneath it."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, axe_findings, scrolls_sideways


def suits_of(table):
    return table.stored("game")["deal"]["suits"]


def test_a_page_opens_on_its_table_and_the_guide_is_a_tap_below(device):
    table = device(**PHONE, reduced_motion="reduce").open("/hi/play/2-suits/")
    page = table.page
    assert suits_of(table) == 2
    for part in ("#cards", "#stock", "#undo", ".guide-handle"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.locator("#stock").tap()
    expect(page.locator("#cards .card[data-card]")).to_have_count(20)

    page.locator(".guide-handle").tap()
    expect(page.locator("#guide h1")).to_be_in_viewport()
    assert (axe_findings(page), scrolls_sideways(page)) == ([], False)
    page.keyboard.press("d")
    assert table.stored("game")["actions"] == [["deal"]]
    page.get_by_role("link", name="मेज़ पर लौटें").tap()
    expect(page.locator("#stock")).to_be_in_viewport(ratio=1)
    page.keyboard.press("d")
    expect(page.locator("#cards .card[data-card]")).to_have_count(30)

    game = table.stored("game")["id"]
    table.press_button("[data-opens=menu]")
    table.press_button("#menu [name=language]")
    expect(page).to_have_url("/en/play/2-suits/")
    assert table.saved().stored("game")["id"] == game


@pytest.mark.parametrize("gives_up", [False, True])
def test_a_game_with_another_suit_count_is_kept_once_it_has_a_move(device, gives_up):
    table = device(reduced_motion="reduce").open("/en/play/2-suits/")
    page, note = table.page, table.page.locator("#other-suits")
    table.open("/en/play/1-suit/")
    expect(page.locator(".bar [data-for-suits='1']")).to_be_visible()
    table.press_button("#stock")
    begun = table.stored("game")

    table.open("/en/play/2-suits/")
    expect(note).to_be_visible()
    assert table.stored("game") == begun
    if gives_up:
        table.press_button("#other-suits [data-new-game]")
        table.press_button("#give-up .danger")
    else:
        table.press_button("#other-suits .primary")
    expect(note).to_be_hidden()
    assert (suits_of(table), table.stored("game") == begun) == ((2, False) if gives_up else (1, True))


def test_a_finished_game_with_another_suit_count_makes_way_for_the_pages_own(device):
    table = device(reduced_motion="reduce").open("/en/play/2-suits/")
    table.lose()
    table.open("/en/play/1-suit/")
    expect(table.page.locator(".bar [data-for-suits='1']")).to_be_visible()
    expect(table.page.locator("#result")).to_be_hidden()
