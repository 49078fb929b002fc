import asyncio
from types import SimpleNamespace

import pytest
from daphne.ws_protocol import WebSocketFactory
from twisted.internet.testing import StringTransport
from websockets.frames import Frame, Opcode

from spiderhub.realtime.sockets import to_text
from spiderhub.server import websockets
from spiderhub.server.connections import Connections
from spiderhub.server.websockets import BoundedSocket

BOARD, GAME = b"/ws/deals/abc", b"/ws/games/abc"
PING = Frame(Opcode.TEXT, b'{"type":"ping"}').serialize(mask=True)
MOVE = Frame(Opcode.TEXT, b'{"type":"deal","seq":0}').serialize(mask=True)
PROTOCOL_PING = Frame(Opcode.PING, b"").serialize(mask=True)


class Wire(StringTransport):
    connections = Connections(100)

    def unread_bytes(self):
        return 0


def open_socket(path):
    socket = BoundedSocket()
    socket.server = server = SimpleNamespace(log_action=lambda *entry: None)
    socket.factory = WebSocketFactory(server)
    socket.factory.setProtocolOptions(openHandshakeTimeout=0)
    socket.makeConnection(Wire())
    socket.path, socket.request, socket.client_addr = path, SimpleNamespace(path=path), None
    socket.application_queue, socket.websocket_version = asyncio.Queue(), 13
    socket.state, socket.current_frame, socket.inside_message = socket.STATE_OPEN, None, False
    socket.onOpen()
    return socket


@pytest.fixture
def rests(monkeypatch):
    """The pauses that sockets are given, as their seconds and what ends them."""
    rests = []
    monkeypatch.setattr(websockets, "twisted_loop", SimpleNamespace(call_later=lambda *rest: rests.append(rest)))
    monkeypatch.setattr(websockets, "OWN_CHATTER", (0, 3))
    monkeypatch.setattr(BoundedSocket, "_resting", set())
    return rests


@pytest.mark.parametrize(("state", "sent"), [("STATE_OPEN", True), ("STATE_CLOSING", False), ("STATE_CLOSED", False)])
def test_a_reply_is_sent_only_while_the_socket_is_open(state, sent):
    socket = open_socket(GAME)
    socket.state = getattr(socket, state)
    socket.serverSend("a reply")
    assert (b"a reply" in socket.transport.value()) == sent


@pytest.mark.parametrize(("path", "frame"), [(BOARD, PING), (BOARD, MOVE), (GAME, PROTOCOL_PING)])
def test_sockets_that_chatter_share_one_rate_however_many_they_are(rests, path, frame):
    sockets = [open_socket(path) for _ in range(1000)]
    for socket in sockets:
        socket.dataReceived(frame * 13)
    assert {socket.transport.producerState for socket in sockets} == {"paused"}
    seconds, end = rests[-1]
    assert 1000 * 10 / seconds == websockets.CHATTER_PER_SECOND
    end()
    assert sockets[-1].transport.producerState == "producing"


@pytest.mark.parametrize("reply", [{"type": "pong", "seq": 0}, {"type": "refused", "code": "malformed"}])
def test_a_game_socket_chatters_when_its_commands_change_nothing(rests, reply):
    socket = open_socket(GAME)
    for _ in range(5):
        socket.dataReceived(PING)
        socket.serverSend(to_text(reply))
    assert socket.transport.producerState == "paused"


def test_moves_and_a_heartbeat_are_read_at_once(rests):
    game = open_socket(GAME)
    for seq in range(100):
        game.dataReceived(MOVE)
        game.serverSend(to_text({"type": "state", "seq": seq}))
    open_socket(BOARD).dataReceived(PING * 3)
    assert rests == []


def test_a_resting_socket_is_not_taken_for_a_dead_one(rests):
    socket, pinged = open_socket(BOARD), []
    socket.dataReceived(PING * 5)
    socket.socket_opened = socket.last_ping = 0
    socket.server.websocket_timeout, socket.server.ping_interval = -1, 20
    socket._sendAutoPing = lambda: pinged.append(socket.transport.producerState)
    socket.check_timeouts()
    rests[0][1]()
    socket.check_timeouts()
    assert pinged == ["producing"]


def test_a_rested_socket_stays_unread_while_its_commands_are_backed_up(rests):
    socket = open_socket(BOARD)
    socket.dataReceived(PING * (websockets.MAX_WAITING_COMMANDS + 1))
    rests[0][1]()
    assert socket.transport.producerState == "paused"
    socket.application_queue = asyncio.Queue()
    socket.serverSend("pong")
    assert socket.transport.producerState == "producing"


@pytest.mark.parametrize("size", [0, 125, 126, 2**16 - 1, 2**16])
def test_a_message_of_any_size_is_framed_as_another_library_frames_it(size):
    assert websockets._frame(b"x" * size, binary=False) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)
