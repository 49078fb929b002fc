import pytest
from twisted.internet.abstract import FileDescriptor

from spiderhub.server.launcher import BoundedSocket


@pytest.mark.parametrize(
    ("state", "expected"),
    [("STATE_OPEN", [b"a reply"]), ("STATE_CLOSING", []), ("STATE_CLOSED", [])],
)
def test_a_reply_is_sent_only_while_the_socket_is_open(state, expected):
    socket, sent = BoundedSocket(), []
    socket.state, socket.transport = getattr(socket, state), FileDescriptor()
    socket.client_addr = ["192.0.2.1", 1]
    socket.sendMessage = lambda payload, binary: sent.append(payload)
    socket.serverSend("a reply")
    assert sent == expected
