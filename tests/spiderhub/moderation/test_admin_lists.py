"""Finding a group, and seeing which notice is live."""

import re
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from spiderhub.site import notices
from spiderhub.site.models import Notice
from tests.spiderhub.moderation.test_admin import found
from tests.spiderhub.tournaments.helpers import hold


def test_a_club_or_a_tournament_is_found_by_part_of_its_name_or_by_its_code(asha, operator):
    club, _other = (asha.do("/api/clubs", name=name, suits=1) for name in ("Sharma परिवार", "Office"))
    tournament, _other = (hold(asha, title=title) for title in ("Friday Cup", "Office"))
    for typed in ("sharma", "परिवार", "Sharma परिवार", club["id"], club["invite"]):
        assert found(operator, "/admin/clubs/club/", q=typed) == [club["id"]]
    for typed in ("friday cup", tournament["code"]):
        assert found(operator, "/admin/tournaments/tournament/", q=typed) == [tournament["code"]]


def test_the_list_of_notices_says_which_is_live_and_what_hides_the_others(operator, clock, monkeypatch):
    monkeypatch.setattr(notices, "_posted", [])

    def states():
        return re.findall(r'field-state">(.*?)<', operator.get("/admin/site/notice/").text)[::-1]

    english, hindi = (name for _code, name in settings.LANGUAGES)
    hour = timezone.now() + timedelta(hours=1)
    Notice.objects.bulk_create([Notice(text="Old"), Notice(text="New"), Notice(text="नया", language="hi", until=hour)])
    assert states() == [
        f"Hidden in {english} by “New”. Hidden in {hindi} by “नया”.",
        f"Live in {english}. Hidden in {hindi} by “नया”.",
        f"Live in {hindi}.",
    ]
    clock.move_to(hour)
    assert states()[1:] == [f"Live in {english}, {hindi}.", "Over"]
