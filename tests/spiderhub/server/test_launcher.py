import pytest

from spiderhub.server.launcher import BoundedSocket


@pytest.mark.parametrize("state", ["STATE_CLOSING", "STATE_CLOSED"])
def test_a_reply_to_a_socket_that_is_going_is_let_fall(state):
    socket, sent = BoundedSocket(), []
    socket.state, socket.sendMessage = getattr(socket, state), lambda *message: sent.append(message)
    socket.serverSend("too late")
    assert sent == []
