"""A consistent copy of a live SQLite database, which is itself a database."""

import shutil
import sqlite3
import stat
import tempfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import BinaryIO

from django.core.management.base import CommandError
from django.db import connection

from spiderhub.operations import schema
from spiderhub.operations.backups import files

MAGIC = b"SQLite format 3\0"
_JOURNAL_BYTE = 18
"""In SQLite's header: 1 for a database that is a single file, as a backup is, and 2 for one with a write-ahead log."""


def live() -> Path:
    return Path(connection.settings_dict["NAME"])


def _live_journals() -> list[Path]:
    return [Path(f"{live().resolve()}{suffix}") for suffix in ("-wal", "-shm", "-journal")]


def is_part_of_live(path: Path) -> bool:
    return path in (live().resolve(), *_live_journals())


def make_private() -> None:
    """The database holds the secret key, and SQLite lets everyone read the files that it makes."""
    for path in (live(), *_live_journals()):
        with suppress(OSError):
            path.chmod(path.stat().st_mode & ~stat.S_IRWXO)


def write(path: Path) -> None:
    with closing(sqlite3.connect(path)) as made:
        made.execute("PRAGMA fullfsync=ON")
        _copy(made)
        made.execute("PRAGMA journal_mode=DELETE")


def write_stream(stream: BinaryIO) -> None:
    """The copy is made wherever there is room for it, and in memory if no disk has any."""
    for folder in _folders_with_room():
        with ExitStack() as stack:
            try:
                write(path := stack.enter_context(files.scratch(folder)))
            except (OSError, sqlite3.OperationalError):
                continue
            shutil.copyfileobj(stack.enter_context(path.open("rb")), stream)
            return
    with closing(sqlite3.connect(":memory:")) as made:
        _copy(made)
        image = memoryview(made.serialize())
    # The copy has the live header, and SQLite changes the journal mode only of a database that is in a file.
    stream.writelines([image[:_JOURNAL_BYTE], b"\1\1", image[_JOURNAL_BYTE + 2 :]])


def is_backup(path: Path) -> bool:
    """Not another program's file, nor the database of another site."""
    with path.open("rb") as file:
        header = file.read(_JOURNAL_BYTE + 1)
    if header.startswith(MAGIC) and header[_JOURNAL_BYTE:] == b"\1":
        with suppress(sqlite3.Error), closing(_open_to_read(path)) as database:
            return _is_ours(database)
    return False


def require_whole(path: Path) -> None:
    with closing(_open_to_read(path)) as database:
        [(page,)] = database.execute("PRAGMA page_size")
        # SQLite reads the missing end of its last page as zeros, which may pass for data.
        if path.stat().st_size % page or database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise CommandError("Nothing was restored: the backup is damaged, or cut short.")
        if not _is_ours(database):
            raise CommandError("Nothing was restored: that is not a SpiderHub backup.")
        schema.refuse_newer(database.execute("SELECT app, name FROM django_migrations"))


def restore(path: Path) -> None:
    require_whole(path)
    if live().exists():
        with closing(sqlite3.connect(live())) as present:
            if present.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise CommandError(f"Nothing was restored: {live()} exists. Move it away, or use an empty data folder.")
    if (log := Path(f"{live().resolve()}-wal")).exists() and log.stat().st_size:
        raise CommandError(
            f"Nothing was restored: {log} holds the last changes of a database that was here. Move it beside that"
            " database, under its name and -wal, or delete it."
        )
    # SQLite would apply an earlier database's log to this one.
    for journal in _live_journals():
        journal.unlink(missing_ok=True)
    with (
        files.replacing(live()) as copy,
        closing(_open_to_read(path)) as source,
        closing(sqlite3.connect(copy)) as made,
    ):
        source.backup(made)


def _open_to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _is_ours(database: sqlite3.Connection) -> bool:
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    return {"django_migrations", "accounts_player", "deals_deal", "play_game"} <= tables


def _folders_with_room() -> list[Path]:
    folders = [live().parent]
    with suppress(FileNotFoundError):
        folders.append(Path(tempfile.gettempdir()))
    return [folder for folder in folders if files.has_room(folder, live().stat().st_size)]


def _copy(made: sqlite3.Connection) -> None:
    with closing(_open_live()) as source:
        # All in one step, which is one read transaction: a copy in steps starts again at every write.
        source.backup(made)
    if made.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
        raise CommandError("The live database is damaged, so no backup was written.")


def _open_live() -> sqlite3.Connection:
    source = sqlite3.connect(live())
    try:
        source.execute("PRAGMA schema_version")
    except sqlite3.OperationalError as error:
        source.close()
        if not error.sqlite_errorname.startswith("SQLITE_IOERR_SHM"):
            raise
        # With no server running, the log's index must be written first. A sole reader may keep it in memory instead.
        source = sqlite3.connect(live())
        source.execute("PRAGMA locking_mode=EXCLUSIVE")
    return source
