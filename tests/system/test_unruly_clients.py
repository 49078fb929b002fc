import json
import socket as network

import pytest
from websockets.exceptions import ConnectionClosed

from tests.server import PATIENCE, Bot, ask, eventually, reply
from tests.system.crowd import SEED, Crowd
from tests.system.observing import metric, stored_actions

MESSAGE_LIMIT = 4 * 1024
BODY_LIMIT = 64 * 1024
LOG_LIMIT = 512 * 1024
MORE_THAN_ANY_BUFFER = 100_000


@pytest.mark.parametrize("pieces", [1, 8], ids=["one frame", "fragments"])
def test_a_message_one_byte_over_the_limit_drops_its_socket_and_changes_nothing(server, pieces):
    bot = Bot(server.url)
    game = bot.start(suits=1, seed=SEED)

    def deal(seq, size):
        text = json.dumps({"type": "deal", "seq": seq}).ljust(size)
        return text if pieces == 1 else [text[size * n // pieces : size * (n + 1) // pieces] for n in range(pieces)]

    with bot.open(game["socket"]) as socket:
        reply(socket)
        socket.send(deal(0, MESSAGE_LIMIT))
        assert reply(socket)["seq"] == 1
        with pytest.raises(ConnectionClosed):
            _send_and_read(socket, deal(1, MESSAGE_LIMIT + 1))
    assert stored_actions(server, game) == [["deal"]]


def test_a_socket_that_sends_empty_frames_without_end_is_dropped(server):
    bot = Bot(server.url)
    with bot.open(bot.start(suits=1, seed=SEED)["socket"]) as socket:
        reply(socket)
        with pytest.raises(ConnectionClosed):
            _send_and_read(socket, [*[""] * MORE_THAN_ANY_BUFFER, '{"type": "ping"}'])


@pytest.mark.parametrize("front", ["server", "site"])
@pytest.mark.parametrize(("size", "status"), [(12_000, 200), (15_990, 431), (17_000, 431), (100_000, 431)])
def test_too_many_cookies_are_refused_by_name(request, front, size, status):
    bot = Bot(request.getfixturevalue(front).url)
    assert bot.http.get("/api/me", headers={"Cookie": "crumbs=" + "x" * size}).status_code == status
    assert bot.get("/api/me").status_code == 200


@pytest.mark.parametrize("front", ["server", "site"])
def test_a_chunked_body_is_read_even_where_a_body_is_optional(request, front):
    host, guest = (Bot(request.getfixturevalue(front).url) for _ in range(2))
    wanted = {"suits": 1, "title": "Office cup", "rounds": 1, "minutes": 10}
    code = host.post("/api/tournaments", wanted).raise_for_status().json()["code"]
    headers = {"X-CSRFToken": guest.cookies["csrftoken"], "Origin": guest.url, "Content-Type": "application/json"}
    chunks = iter([b'{"name": ', b'"Meera"}'])
    joined = guest.http.post(f"/api/tournaments/{code}/join", content=chunks, headers=headers)
    assert "Meera" in joined.raise_for_status().text


def _send_and_read(socket, message):
    socket.send(message)
    reply(socket)


@pytest.mark.parametrize("front", ["server", "site"])
@pytest.mark.parametrize("chunked", [False, True], ids=["with a length", "chunked"])
def test_a_body_one_byte_over_the_limit_is_refused_by_name(request, front, chunked):
    bot = Bot(request.getfixturevalue(front).url)

    def post(size):
        body = json.dumps({"suits": 1, "seed": SEED}).ljust(size).encode()
        headers = {"X-CSRFToken": bot.cookies["csrftoken"], "Origin": bot.url, "Content-Type": "application/json"}
        return bot.http.post("/api/games", content=iter([body[:999], body[999:]]) if chunked else body, headers=headers)

    assert post(BODY_LIMIT).status_code == 200
    refused = post(BODY_LIMIT + 1)
    assert (refused.status_code, refused.json()["code"]) == (413, "too_large")


def test_a_malformed_form_gets_the_sites_own_refusal(server):
    bot = Bot(server.url)
    headers = {"X-CSRFToken": bot.cookies["csrftoken"], "Origin": bot.url, "Content-Type": "multipart/form-data"}
    refused = bot.http.post("/api/games", content=b"no boundary", headers=headers)
    assert (refused.status_code, refused.json()["code"]) == (400, "bad_request")


@pytest.mark.parametrize("front", ["server", "site"])
def test_the_longest_casual_game_is_taken_and_a_larger_body_is_not(request, front):
    bot = Bot(request.getfixturevalue(front).url)
    [deal] = bot.get("/api/casual/deals?suits=1").json()["deals"]
    actions = [["deal"], ["undo"]] * 5000 + [["resign"]]
    game = {"id": "a" * 32, "deal": deal["id"], "actions": actions, "times_ms": [10**8] * len(actions)}

    def post(route, size):
        headers = {"X-CSRFToken": bot.cookies["csrftoken"], "Origin": bot.url, "Content-Type": "application/json"}
        return bot.http.post(f"/api/casual/{route}", content=json.dumps(game).ljust(size), headers=headers)

    assert post("games", LOG_LIMIT).json()["status"] == "resigned"
    assert post("hints", LOG_LIMIT).json()["actions"] == []
    assert post("games", LOG_LIMIT + 1).json()["code"] == "too_large"


def test_a_huge_body_is_refused_before_it_is_sent(server):
    with network.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(b"POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 10000000000\r\n\r\n")
        assert connection.makefile("rb").readline().startswith(b"HTTP/1.1 413")


def test_a_client_that_stops_reading_is_dropped_while_others_play_on(server):
    bot = Bot(server.url)
    game = bot.start(suits=1, seed=SEED)
    with Crowd(server) as crowd, bot.open(game["socket"], max_queue=1, close_timeout=0) as deaf:
        reply(deaf)
        assert ask(deaf, {"type": "deal", "seq": 0})["seq"] == 1
        with pytest.raises(ConnectionClosed):
            _pester(deaf)
        eventually(lambda: metric(server, "sockets", kind="game") == len(crowd.players))
    assert {player.connections for player in crowd.players} == {1}
    assert stored_actions(server, game) == [["deal"]]


def _pester(socket):
    """Each is refused with the whole state."""
    for _ in range(MORE_THAN_ANY_BUFFER):
        socket.send('{"type": "deal", "seq": 0}'.ljust(500))
