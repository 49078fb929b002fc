"""The site's key and time zone. tests/system/test_agreement.py has the same with real servers."""

import pytest
from django.core.management.base import CommandError

from spiderhub.accounts import key_change, sessions
from spiderhub.accounts.models import Player
from spiderhub.operations import site_settings
from spiderhub.operations.models import SiteSettings
from tests.spiderhub.accounts.helpers import NEW_PASSWORD, guest, registered


@pytest.fixture
def use_key(settings, tmp_path):
    settings.SECRET_KEY_FILE = tmp_path / "secret-key"

    def use(key, *, given=True):
        settings.SECRET_KEY, settings.GIVEN_SECRET_KEY = key, key if given else ""

    use("the old key")
    return use


@pytest.fixture
def signed_in(person, use_key, monkeypatch):
    """Gives a function that tells which of them the site still knows. A new password has ended the last two."""
    monkeypatch.setattr(key_change, "AT_ONCE", 2)
    browsers = {"guest": guest(person()), "account": registered(person()), "ended": registered(person(), "Bala")}
    tokens = {
        name: browsers[owner].do("/api/me/token")["token"] for name, owner in [("bot", "account"), ("void", "ended")]
    }
    (changed := Player.objects.get(username="Bala")).set_password(NEW_PASSWORD)
    changed.save()

    def who():
        known = {name for name, browser in browsers.items() if browser.fetch("/api/me")["player"]}
        return known | {name for name, token in tokens.items() if sessions.holder_of(token)}

    assert who() == {"guest", "account", "bot"}
    return who


def test_another_key_is_refused_until_it_is_adopted_and_then_nobody_is_lost_or_revived(signed_in, use_key):
    site_settings.require_agreement()
    use_key("the new key")
    with pytest.raises(CommandError, match="adopt key") as refusal:
        site_settings.require_agreement()
    assert "the old key" not in str(refusal.value)
    site_settings.use_sites_key()
    site_settings.adopt_key()
    use_key("the new key")
    site_settings.require_agreement()
    assert SiteSettings.objects.get().secret_key == "the new key"
    assert signed_in() == {"guest", "account", "bot"}


def test_a_key_that_was_only_generated_gives_way_to_the_sites(signed_in, use_key, settings):
    site_settings.require_agreement()
    use_key("made in an empty folder", given=False)
    site_settings.require_agreement()
    assert signed_in() == {"guest", "account", "bot"}
    assert settings.SECRET_KEY_FILE.read_text() == "the old key"
    with pytest.raises(CommandError, match="Set SPIDERHUB_SECRET_KEY"):
        site_settings.adopt_key()


def test_an_earlier_releases_database_without_its_key_is_refused_and_its_guests_can_be_saved(signed_in, use_key):
    use_key("made in an empty folder", given=False)
    with pytest.raises(CommandError, match="another secret key"):
        site_settings.require_agreement()
    assert "Accounts must log in again" in site_settings.adopt_key()
    site_settings.require_agreement()
    assert signed_in() == {"guest"}


def test_another_time_zone_is_refused_until_it_is_adopted(db, use_key, settings):
    site_settings.require_agreement()
    settings.TIME_ZONE = "Asia/Kolkata"
    with pytest.raises(CommandError, match=r"SPIDERHUB_TIME_ZONE=UTC.*adopt time-zone"):
        site_settings.require_agreement()
    site_settings.adopt_time_zone()
    site_settings.require_agreement()
