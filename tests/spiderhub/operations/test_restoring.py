"""tests/system/test_moving_data.py restores real sites."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from django.core.management.base import CommandError

from spiderhub.operations.backups import sqlite


def test_the_log_of_a_database_that_was_moved_away_is_not_deleted(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "live", lambda: tmp_path / "spiderhub.sqlite3")
    with closing(sqlite3.connect(backup := tmp_path / "backup")) as made:
        for table in ("django_migrations", "accounts_player", "deals_deal", "play_game"):
            made.execute(f"CREATE TABLE {table} (app, name)")
    # As a killed server leaves its files, once the database alone has been moved.
    with closing(sqlite3.connect(tmp_path / "open")) as killed:
        killed.executescript("PRAGMA journal_mode=WAL; CREATE TABLE moves AS SELECT 'acknowledged'")
        moved = shutil.copy(tmp_path / "open", tmp_path / "moved")
        log = shutil.copy(tmp_path / "open-wal", tmp_path / "spiderhub.sqlite3-wal")

    with pytest.raises(CommandError, match="-wal holds the last changes"):
        sqlite.restore(backup)
    log.rename(f"{moved}-wal")
    sqlite.restore(backup)
    assert sqlite.is_backup(sqlite.live())
    with closing(sqlite3.connect(moved)) as kept:
        assert kept.execute("SELECT * FROM moves").fetchall() == [("acknowledged",)]
