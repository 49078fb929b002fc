import errno
from datetime import timedelta
from pathlib import Path

import pytest

from spiderhub.operations.backups import files, postgresql, sqlite, taking
from tests.spiderhub.accounts.helpers import guest

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def kept(settings, tmp_path):
    """Gives a function that lists the backups, without the endings that differ between the databases."""
    settings.DATA = tmp_path
    return lambda: sorted(path.stem for path in (tmp_path / "backups").glob("[!.]*"))


def test_one_is_taken_a_day_and_seven_are_kept(asha, clock, kept, tmp_path):
    guest(asha)
    (folder := tmp_path / "backups").mkdir()
    for name in ("before-upgrade-2026-12-01-90.sqlite3", "before-upgrade-2026-12-20-95.sqlite3", "mine.sqlite3"):
        (folder / name).touch()
    (left_by_a_kill := folder / f"{files.SCRATCH_PREFIX}x").mkdir()
    for _ in range(8):
        clock.shift(timedelta(days=1))
        taking.daily()
    days = [*(f"daily-2026-12-{day}" for day in range(27, 32)), "daily-2027-01-01", "daily-2027-01-02"]
    assert kept() == ["before-upgrade-2026-12-20-95", *days, "mine"]
    assert not left_by_a_kill.exists()
    [latest] = folder.glob("daily-2027-01-02.*")
    assert sqlite.is_backup(latest) or postgresql.is_backup(latest)
    written = latest.stat().st_ino
    taking.daily()
    assert latest.stat().st_ino == written


def test_none_is_taken_of_an_empty_site_or_against_the_setting(asha, kept, settings):
    taking.daily()
    guest(asha)
    settings.BACKUPS_KEPT = 0
    taking.daily()
    assert kept() == []


@pytest.mark.parametrize("when", ["before", "during"])
def test_with_no_room_the_old_ones_stay(asha, clock, kept, settings, monkeypatch, when):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    guest(asha)
    settings.BACKUPS_KEPT = 1
    taking.daily()
    clock.shift(timedelta(days=1))
    if when == "before":
        monkeypatch.setattr(files, "_SPARE_BYTES", 2**80)
    else:
        monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(OSError, match="No space"):
        taking.daily()
    assert kept() == ["daily-2026-12-25"]


def test_the_privacy_page_says_how_many_are_kept(asha, settings):
    assert "each of the last 7 days" in asha.get("/privacy/").text
    settings.BACKUPS_KEPT = 0
    assert "each of the last" not in asha.get("/privacy/").text
