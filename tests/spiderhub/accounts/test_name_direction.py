"""A right-to-left name never reorders the text beside it."""

import re

from django.core import mail

from spiderhub.core.text import isolated
from spiderhub.players.views import resets
from tests.spiderhub.accounts.helpers import friend_link, log_in, registered
from tests.spiderhub.moderation.test_admin import edit_player
from tests.spiderhub.tournaments.helpers import hold

NAME = "דנה"
# In a field, an option or a data attribute, a name stands alone.
SAFE = re.compile(rf'\u2068{NAME}\u2069|<(?:bdi|option)[^>]*>{NAME}<|(?:value|data-[\w-]+)="{NAME}"')


def assert_isolated(text):
    assert NAME in text
    assert re.findall(rf".{{0,60}}{NAME}.{{0,20}}", SAFE.sub("", text)) == []


def test_only_a_name_that_needs_it_is_isolated_and_its_own_marks_cannot_end_that():
    names = [NAME, "علي 7", f"\u2069{NAME}\u202e", "आशा", "Asha\u202e"]
    expected = [f"\u2068{NAME}\u2069", "\u2068علي 7\u2069", f"\u2068{NAME}\u2069", "आशा", "Asha"]
    assert list(map(isolated, names)) == expected


def test_a_groups_name_is_stored_without_marks_that_reach_past_it(asha):
    assert asha.do("/api/clubs", name="\u2069\u202eFamily", suits=1)["name"] == "Family"


def test_a_name_is_isolated_in_pages_their_titles_and_their_shared_text(asha, bala):
    club = registered(asha, NAME).do("/api/clubs", name=NAME, suits=1)
    links = [asha.do("/api/challenges", suits=1, race=race)["url"] for race in (False, True)]
    links += [friend_link(asha), f"/clubs/join/{club['invite']}/", (tournament := hold(asha, title=NAME)["url"])]
    for link in [*links, asha.player.profile_url]:
        assert_isolated(bala.get(link).text)
    for link in ("/", "/accounts/", club["url"], f"{club['url']}settings/", tournament):
        assert_isolated(asha.get(link).text)


def test_a_name_is_isolated_in_messages_and_mail(asha, bala, person, operator, settings, monkeypatch):
    edit_player(operator, registered(asha, email="asha@example.org").player, username=NAME)
    assert_isolated(log_in(bala).text)
    assert_isolated(person().post(asha.do("/api/me/link")["url"], follow=True).text)
    settings.SENDS_MAIL = True
    monkeypatch.setattr(resets, "_send_later", mail.get_connection().send_messages)
    bala.post("/accounts/reset/", {"email": "asha@example.org"})
    assert_isolated(mail.outbox[0].body)
