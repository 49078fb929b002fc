"""Files that several processes share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from django.core.files import locks


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Hold a lock file. The system frees it if the process dies."""
    with path.open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield
        finally:
            locks.unlock(file)


def fingerprint(folder: Path, extra: Iterable[str] = ()) -> str:
    """A short digest that changes whenever a file below `folder` does."""
    digest = sha256("\0".join(extra).encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:10]
