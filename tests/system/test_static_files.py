import re

import pytest

from tests.server import Bot


@pytest.fixture
def path(server):
    return re.search(r'"(/static/[^"]+\.css)"', Bot(server.url).get("/").text)[1]


def test_a_file_comes_in_either_encoding_and_honours_conditions_and_ranges(server, path):
    web = Bot(server.url).http
    for encoding in ("gzip", "identity"):
        first, again = (web.get(path, headers={"Accept-Encoding": encoding}) for _ in range(2))
        assert (again.content, again.headers.get("content-encoding", "identity")) == (first.content, encoding)
        assert all(again.headers[name] == first.headers[name] for name in ("etag", "cache-control", "content-type"))
    assert web.get(path, headers={"If-None-Match": again.headers["etag"]}).status_code == 304
    assert web.get(path, headers={"Range": "bytes=0-9", "Accept-Encoding": "identity"}).content == first.content[:10]
