"""A consistent copy of a live SQLite database."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from django.core.management.base import CommandError

_MAGIC = b"SQLite format 3\0"
_SPARE_BYTES = 64 * 1024 * 1024
_JOURNAL_BYTE = 18
"""In SQLite's header: 1 for a database that is a single file, as a backup is, and 2 for one with a write-ahead log."""


def write_file(live: Path, target: Path) -> None:
    """`target` is whole or untouched, whatever happens. Only an earlier backup is ever replaced."""
    target = target.resolve()
    if target in [Path(f"{live.resolve()}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]:
        raise CommandError(f"{target} is part of the live database. Choose another name.")
    if target.exists() and not _is_replaceable(target):
        raise CommandError(f"{target} exists, and is not a backup. Choose another name.")
    with _copy_of(live, target.parent) as copy:
        with copy.open("r+b") as file:
            os.fsync(file.fileno())
        copy.replace(target)


def write_stream(live: Path, stream: BinaryIO) -> None:
    """The copy is made wherever there is room for it, and in memory if no disk has any."""
    with ExitStack() as stack:
        for folder in _folders_with_room(live):
            try:
                file = stack.enter_context(stack.enter_context(_copy_of(live, folder)).open("rb"))
            except (OSError, sqlite3.OperationalError):
                continue
            shutil.copyfileobj(file, stream)
            return
    with closing(sqlite3.connect(":memory:")) as made:
        _copy(live, made)
        image = memoryview(made.serialize())
    # The copy has the live header, and SQLite changes the journal mode only of a database that is in a file.
    stream.writelines([image[:_JOURNAL_BYTE], b"\1\1", image[_JOURNAL_BYTE + 2 :]])


def _folders_with_room(live: Path) -> list[Path]:
    """A copy that only just fitted would leave the server no room for moves."""
    folders = [live.parent]
    with suppress(FileNotFoundError):
        folders.append(Path(tempfile.gettempdir()))
    return [folder for folder in folders if shutil.disk_usage(folder).free > live.stat().st_size + _SPARE_BYTES]


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(_JOURNAL_BYTE + 1)
    return not header or (header.startswith(_MAGIC) and header[_JOURNAL_BYTE:] == b"\1")


@contextmanager
def _copy_of(live: Path, folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".spiderhub-backup-", dir=folder) as scratch:
        # It holds sessions, password hashes and tomorrow's cards.
        (copy := Path(scratch, "copy")).touch(mode=0o600)
        with closing(sqlite3.connect(copy)) as made:
            made.execute("PRAGMA fullfsync=ON")
            _copy(live, made)
            made.execute("PRAGMA journal_mode=DELETE")
        yield copy


def _copy(live: Path, made: sqlite3.Connection) -> None:
    with closing(_open(live)) as source:
        # All in one step, which is one read transaction: a copy in steps starts again at every write.
        source.backup(made)
    if made.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
        raise CommandError("The live database is damaged, so no backup was written.")


def _open(live: Path) -> sqlite3.Connection:
    source = sqlite3.connect(live)
    try:
        source.execute("PRAGMA schema_version")
    except sqlite3.OperationalError as error:
        source.close()
        if not error.sqlite_errorname.startswith("SQLITE_IOERR_SHM"):
            raise
        # With no server running, the log's index must be written first. A sole reader may keep it in memory instead.
        source = sqlite3.connect(live)
        source.execute("PRAGMA locking_mode=EXCLUSIVE")
    return source
