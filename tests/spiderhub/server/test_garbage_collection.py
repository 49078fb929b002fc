import gc
import sys
import weakref

from spiderhub.server.garbage_collection import Collector


class Knot:
    def __init__(self, blocks):
        self.itself, self.load = self, [object() for _ in range(blocks)]


def test_old_garbage_is_collected_once_the_heap_has_grown_by_half():
    gc.disable()
    try:
        collector, small = Collector(), weakref.ref(Knot(10))
        collector.collect_if_grown()
        assert small()
        large = weakref.ref(Knot(sys.getallocatedblocks()))
        collector.collect_if_grown()
        assert (small(), large()) == (None, None)
    finally:
        gc.enable()
