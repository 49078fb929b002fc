"""What a solver process does as it starts. It imports no Django, which keeps the process small."""

import multiprocessing
import os
import signal
import threading


def start(niceness: int) -> None:
    # Ctrl-C reaches the whole process group; the server decides when its pools stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A server that is killed outright cannot stop its pools' processes."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
