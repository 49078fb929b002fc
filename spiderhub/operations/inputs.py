"""Files named on the command line."""

import sys
from pathlib import Path

from django.core.management.base import CommandError

from game.reading import MAX_FILE_BYTES, decode


def read_text(name: str) -> str:
    """The text of a file, or of standard input for "-". Raises `Malformed`; no more is read than the limit allows."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return decode(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}") from None
