"""Files that the launcher sends from memory, before the request is parsed."""

import re
import socket

import pytest

from tests.server import PATIENCE, Bot


@pytest.fixture
def path(server):
    return re.search(r'"(/static/[^"]+\.css)"', Bot(server.url).get("/").text)[1]


def test_a_file_is_the_same_from_memory_and_conditions_and_ranges_still_work(server, path):
    web = Bot(server.url).http
    for encoding in ("gzip", "identity"):
        first, again = (web.get(path, headers={"Accept-Encoding": encoding}) for _ in range(2))
        assert (again.content, again.headers.get("content-encoding", "identity")) == (first.content, encoding)
        assert all(again.headers[name] == first.headers[name] for name in ("etag", "cache-control", "content-type"))
    assert web.get(path, headers={"If-None-Match": again.headers["etag"]}).status_code == 304
    assert web.get(path, headers={"Range": "bytes=0-9", "Accept-Encoding": "identity"}).content == first.content[:10]


def test_a_body_that_looks_like_a_request_for_a_file_is_only_a_body(server, path):
    Bot(server.url).http.get(path, headers={"Accept-Encoding": "identity"})
    body = f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode()
    head = "POST /api/games HTTP/1.1\r\nHost: x\r\nConnection: close\r\nExpect: 100-continue\r\n"
    head += f"Content-Length: {len(body)}"
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as client, client.makefile("rb") as replies:
        client.sendall(f"{head}\r\n\r\n".encode())
        assert b" 100 " in replies.readline()
        client.sendall(body)
        assert re.findall(rb"HTTP/1.1 (\d+)", replies.read()) == [b"403"]
