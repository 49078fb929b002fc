"""Makes full garbage collections rare.

One stops the worker while it walks every open socket and game, which for thousands of them takes most of a second.
Python would start one whenever a quarter as many objects again had outlived a moment, though few of those are garbage.
"""

import gc
import sys

from spiderhub.core.sweeps import Sweep, moves_are_flowing

GROWTH = 1.5
SPARE_BLOCKS = 1_000_000
"""About 80 MB more, before a collection may stop people who are playing."""
_NEVER = 2**30


class Collector:
    """Collects once the heap has grown by half since it last did. Young objects are still Python's to collect."""

    def __init__(self) -> None:
        self._live_blocks = sys.getallocatedblocks()

    def collect_if_grown(self) -> bool:
        if sys.getallocatedblocks() > GROWTH * self._live_blocks + SPARE_BLOCKS * moves_are_flowing():
            gc.collect()
            self._live_blocks = sys.getallocatedblocks()
        return False


def install() -> None:
    # What is loaded by now lives as long as the process, so no collection need look at it.
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
    Sweep("memory", Collector().collect_if_grown, seconds=2, bulk=False).start()
