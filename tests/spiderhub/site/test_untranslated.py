"""A browser that translates a page must leave names, seeds and codes alone."""

import re
from html.parser import HTMLParser

from spiderhub.deals.models import Deal
from spiderhub.players.views.resets import reset_path
from tests.outside import ROOT
from tests.spiderhub.accounts.helpers import friend_link, guest, registered
from tests.spiderhub.people import win

VOID = {"br", "hr", "img", "input", "link", "meta", "source", "wbr"}
# The pages of the table.
TABLE = re.compile(r"/games/|/solution/|/play/")


class Translatable(HTMLParser):
    """`text` is what a browser would send to be translated."""

    def __init__(self, response):
        super().__init__()
        self.text, self.links, self._kept = "", [], [False]
        self.feed(response.content.decode())

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        if tag == "a":
            self.links.append(named.get("href", "").partition("#")[0])
        if tag not in VOID:
            self._kept.append(self._kept[-1] or named.get("translate") == "no" or tag in ("script", "style"))

    def handle_endtag(self, tag):
        if tag not in VOID:
            self._kept.pop()

    def handle_data(self, data):
        if not self._kept[-1]:
            self.text += data


def test_no_page_that_links_lead_to_offers_a_name_seed_or_key_for_translation(asha, bala, person):
    registered(asha, "Zqasha")
    guest(bala, "Zqbala").post(friend_link(asha))
    for body in ({}, {"suits": 1, "seed": "zqseed"}):
        win(asha.start(**body))
    challenges = [asha.challenge(seed="zqseed"), asha.challenge(race=True), asha.challenge(friend="Zqbala")]
    starts = [
        "/",
        "/accounts/login/",
        friend_link(asha),
        reset_path(asha.player),
        *(made["url"] for made in challenges),
    ]
    secrets = [text for deal in Deal.objects.all() for text in (deal.key, deal.commitment)]
    kept = re.compile("|".join(["zq[a-z]+", *secrets]), re.IGNORECASE)
    exposed, shown = {}, set()
    for browser in (asha, bala, person()):
        waiting, seen = list(starts), set()
        while waiting:
            path = waiting.pop()
            if (page := re.sub(r"\?.*|\d{4}-\d\d", "", path)) in seen or not path.startswith("/") or TABLE.search(path):
                continue
            seen.add(page)
            if (response := browser.get(path, follow=True))["Content-Type"].startswith("text/html"):
                parsed = Translatable(response)
                waiting += parsed.links
                shown |= set(kept.findall(response.content.decode()))
                if found := kept.findall(parsed.text):
                    exposed[path] = found
    assert exposed == {}
    assert shown > {"Zqasha", "Zqbala", "zqseed"}


def test_every_isolated_text_and_code_is_marked():
    """This reaches the states of a page that the walk does not, and what scripts draw."""
    unmarked = re.compile(r"""(?<!/)<(?:bdi|code)\b(?![^>]*translate="no")|(?:make|createElement)\("bdi\"""")
    sources = [*(ROOT / "frontend/templates").rglob("*.html"), *(ROOT / "frontend/static/js").rglob("*.js")]
    found = [path.name for path in sources if unmarked.search(path.read_text())]
    assert found == ["dom.js"], 'Use translate="no" in a template, and verbatim() in a script.'
