"""A backup's file, which is whole or absent whatever happens."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from django.conf import settings

SCRATCH_PREFIX = ".spiderhub-backup-"
_SPARE_BYTES = 64 * 1024 * 1024


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, since it will hold the key, sessions and tomorrow's cards."""
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=folder) as made:
        (path := Path(made, "copy")).touch(mode=0o600)
        yield path


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `target` once it is on the disk."""
    with scratch(target.parent) as path:
        yield path
        with path.open("r+b") as file:
            os.fsync(file.fileno())
        path.replace(target)


@contextmanager
def spooled(stream: BinaryIO) -> Iterator[Path]:
    with scratch(settings.DATA) as path:
        with path.open("wb") as file:
            shutil.copyfileobj(stream, file)
        yield path


def has_room(folder: Path, size: int) -> bool:
    """A copy that only just fitted would leave the server no room for moves."""
    return shutil.disk_usage(folder).free > size + _SPARE_BYTES
