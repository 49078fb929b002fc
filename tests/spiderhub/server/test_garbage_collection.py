import gc
import sys
import weakref

from spiderhub.server import garbage_collection
from spiderhub.server.garbage_collection import Collector


class Knot:
    def __init__(self, blocks):
        self.itself, self.load = self, [object() for _ in range(blocks)]


def test_old_garbage_is_collected_once_the_heap_has_grown_by_half_and_nobody_is_moving(monkeypatch):
    monkeypatch.setattr(garbage_collection, "SPARE_BLOCKS", 2 * sys.getallocatedblocks())
    gc.disable()
    try:
        collector, small = Collector(), weakref.ref(Knot(10))
        collector.collect_if_grown()
        assert small()
        large = weakref.ref(Knot(sys.getallocatedblocks()))
        for moving in (True, False):
            monkeypatch.setattr(garbage_collection, "moves_are_flowing", lambda moving=moving: moving)
            collector.collect_if_grown()
            assert (bool(small()), bool(large())) == (moving, moving)
    finally:
        gc.enable()
