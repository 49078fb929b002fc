"""A consistent copy of a live SQLite database."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from django.core.management.base import CommandError

_MAGIC = b"SQLite format 3\0"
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
    with _copy_of(live, live.parent) as copy, copy.open("rb") as file:
        shutil.copyfileobj(file, stream)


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
        with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(copy)) as made:
            # All in one step, which is one read transaction: a copy in steps starts again at every write.
            source.backup(made)
            made.execute("PRAGMA journal_mode=DELETE")
            if made.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                raise CommandError("The live database is damaged, so no backup was written.")
        yield copy
