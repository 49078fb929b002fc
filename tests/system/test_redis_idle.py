import time

from tests.server import ask, command_for
from tests.system.notifications import hear
from tests.system.observing import log_lines

IDLE_SECONDS = 15
"""Three times the Redis client's timeout on a read."""


def test_sockets_that_idled_still_play_and_hear_the_first_news(idlers):
    time.sleep(max(0, idlers.since + IDLE_SECONDS - time.monotonic()))
    seq = idlers.state["seq"]
    assert ask(idlers.playing, command_for(["resign"], seq))["status"] == "resigned"
    assert hear(idlers.silent, lambda message: message["seq"] > seq) == {"type": "elsewhere", "seq": seq + 1}
    assert [line for worker in idlers.workers for line in log_lines(worker) if line["level"] != "info"] == []
