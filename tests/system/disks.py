"""Processes whose writes the system refuses, as it would on a full disk."""

from contextlib import contextmanager

import psutil

from tests.outside import missing, program


@contextmanager
def full_disk(server):
    """The system refuses the server's writes past the first 32 KiB of any file, which is in the midst of its log."""
    process = psutil.Process(server.process.pid)
    if not hasattr(process, "rlimit"):
        missing("this system cannot limit the size of a running process's files")
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (32 * 1024, usual[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, usual)


def with_no_room(command):
    """The same command, unable to write a byte to any file. Python would leave its compiled modules empty."""
    return [
        program("sh", install="a POSIX shell"),
        "-c",
        'ulimit -f 0; PYTHONDONTWRITEBYTECODE=1 exec "$@"',
        "sh",
        *command,
    ]
