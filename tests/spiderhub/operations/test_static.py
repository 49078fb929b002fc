import asyncio

import httpx

from spiderhub.operations.static import with_static_files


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
