import asyncio
import shutil

import httpx

from spiderhub.server.static import with_static_files


async def no_such_page(scope, receive, send):
    await send({"type": "http.response.start", "status": 404, "headers": []})
    await send({"type": "http.response.body"})


def test_a_worker_serves_the_files_of_a_newer_one_that_shares_its_folder(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path / "0000000000"
    settings.STATIC_ROOT.mkdir()
    client = httpx.AsyncClient(transport=httpx.ASGITransport(with_static_files(no_such_page)), base_url="http://site")
    assert asyncio.run(client.get("/static/1111111111/new.js")).status_code == 404
    (tmp_path / "1111111111").mkdir()
    (tmp_path / "1111111111" / "new.js").write_text("export {};")
    assert asyncio.run(client.get("/static/1111111111/new.js")).text == "export {};"
    assert asyncio.run(client.get("/static/1111111111/other.js")).status_code == 404


def test_a_file_is_read_once_for_each_encoding_and_parts_and_conditions_still_work(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path / "0000000000"
    client = httpx.AsyncClient(transport=httpx.ASGITransport(with_static_files(no_such_page)), base_url="http://site")
    source = (settings.FRONTEND / "static" / "css/site/base.css").read_bytes()

    def get(**headers):
        return asyncio.run(client.get("/static/0000000000/css/site/base.css", headers=headers))

    assert get(**{"Accept-Encoding": "identity", "Range": "bytes=0-9"}).content == source[:10]
    assert get(**{"If-None-Match": get().headers["ETag"]}).status_code == 304
    get(**{"Accept-Encoding": "identity"})
    shutil.rmtree(settings.STATIC_ROOT)
    for accepted, sent in (("gzip, br", "gzip"), ("identity", None)):
        reply = get(**{"Accept-Encoding": accepted})
        assert (reply.content, reply.headers.get("Content-Encoding")) == (source, sent)
        assert "immutable" in reply.headers["Cache-Control"]
