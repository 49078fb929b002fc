"""What a socket may send, fed to the protocol as bytes from the wire."""

import asyncio
from types import SimpleNamespace

import pytest
from daphne.ws_protocol import WebSocketFactory
from twisted.internet.testing import StringTransport
from websockets.frames import Frame, Opcode

from spiderhub.realtime.sockets import to_text
from spiderhub.server import launcher
from spiderhub.server.connections import Connections
from spiderhub.server.launcher import BoundedSocket

BOARD, GAME = "/ws/deals/abc", "/ws/games/abc"
PING = Frame(Opcode.TEXT, b'{"type":"ping"}').serialize(mask=True)
MOVE = Frame(Opcode.TEXT, b'{"type":"deal","seq":0}').serialize(mask=True)
PROTOCOL_PING = Frame(Opcode.PING, b"").serialize(mask=True)
HANDSHAKE = (
    "GET %s HTTP/1.1\r\nHost: site\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class Wire(StringTransport):
    all, unread_bytes = Connections(100), 0


class Server:
    root_path = proxy_forwarded_address_header = ""
    websocket_timeout, ping_interval = -1, 20
    protocol_connected = log_action = lambda *args: None

    def create_application(self, protocol, scope):
        return asyncio.Queue()


def open_socket(path):
    socket = BoundedSocket()
    socket.factory, socket._raw_query_string = WebSocketFactory(Server()), b""
    socket.factory.setProtocolOptions(openHandshakeTimeout=0)
    socket.makeConnection(Wire())
    socket.dataReceived((HANDSHAKE % path).encode())
    socket.serverAccept()
    socket.application_queue.get_nowait()
    return socket


@pytest.fixture(autouse=True)
def rests(monkeypatch):
    """The pauses that sockets are given, as their seconds and what ends them."""
    rests = []
    loop = SimpleNamespace(call_later=lambda *rest: rests.append(rest))
    monkeypatch.setattr(launcher, "asyncio", SimpleNamespace(get_event_loop=lambda: loop))
    monkeypatch.setattr(launcher, "OWN_CHATTER", (0, 3))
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
    sockets = [open_socket(path) for _ in range(100)]
    for socket in sockets:
        socket.dataReceived(frame * 13)
    assert {socket.transport.producerState for socket in sockets} == {"paused"}
    seconds, end = rests[-1]
    assert 100 * 10 / seconds == launcher.SHARED_CHATTER_PER_SECOND
    end()
    assert sockets[-1].transport.producerState == "producing"


@pytest.mark.parametrize("reply", [{"type": "pong", "seq": 0}, {"type": "refused", "code": "malformed"}])
def test_a_game_socket_chatters_when_its_commands_change_nothing(reply):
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
    assert (rests, game.application_queue.qsize()) == ([], 100)


def test_a_resting_socket_is_not_taken_for_a_dead_one(rests):
    socket, pinged = open_socket(BOARD), []
    socket.dataReceived(PING * 5)
    socket.last_ping = 0
    socket._sendAutoPing = lambda: pinged.append(socket.transport.producerState)
    socket.check_timeouts()
    rests[0][1]()
    socket.check_timeouts()
    assert pinged == ["producing"]


def test_a_flood_of_commands_is_read_only_as_fast_as_they_are_taken_and_none_is_lost(rests):
    socket, taken = open_socket(GAME), 0
    socket.dataReceived(MOVE * 1000)
    for _ in range(100):
        rests.pop()[1]()
    assert socket.transport.producerState == "paused"
    assert socket.application_queue.qsize() <= launcher.MAX_WAITING_COMMANDS + launcher.SLICE_BYTES // len(MOVE) + 1
    while rests:
        taken, socket.application_queue = taken + socket.application_queue.qsize(), asyncio.Queue()
        rests.pop()[1]()
    assert (taken + socket.application_queue.qsize(), socket.transport.producerState) == (1000, "producing")


@pytest.mark.parametrize("size", [0, 125, 126, 2**16 - 1, 2**16])
def test_a_message_of_any_size_is_framed_as_another_library_frames_it(size):
    socket = open_socket(GAME)
    socket.transport.clear()
    socket.serverSend("x" * size)
    assert socket.transport.value() == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)
