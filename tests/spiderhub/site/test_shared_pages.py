"""A page that is rendered once for a rush is, for each person, just what they would have been sent."""

import re

from django.core.cache import cache

from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import give_up


def without_tokens(response):
    return re.sub(r'(csrfmiddlewaretoken" value=)"\w+"', r"\1", response.text)


def test_a_dailys_page_is_rendered_once_and_each_gets_their_own(asha, bala, person):
    returning = person()
    give_up(returning.start()), returning.start(suits=2, daily="today")
    visits = [(asha, {}), (bala, {}), (bala, HINDI), (returning, {})]
    games = [player.start() for player, _ in visits]
    sent = [player.get(game["url"], headers=headers) for (player, headers), game in zip(visits, games, strict=True)]
    assert [bool(response.templates) for response in sent] == [True, False, True, True]
    for (player, headers), game, response in zip(visits, games, sent, strict=True):
        cache.clear()
        assert without_tokens(player.get(game["url"], headers=headers)) == without_tokens(response)


def test_the_forms_of_a_shared_page_work_for_each_visitor(person):
    first, second = person(enforce_csrf_checks=True), person(enforce_csrf_checks=True)
    for visitor in (first, second):
        [field] = Page(visitor.get("/")).find("input", name="csrfmiddlewaretoken")
        assert visitor.post("/language/", {"language": "hi", "csrfmiddlewaretoken": field["value"]}).status_code == 302


def test_a_visitor_is_never_shown_anothers_name_or_message(asha, person):
    asha.start()
    name = asha.player.username
    assert (name in asha.get("/").text, name in person().get("/").text) == (True, False)
    assert "have been deleted" in asha.post("/accounts/delete/", {"confirm": "on"}, follow=True).text
    assert "have been deleted" not in person().get("/").text
