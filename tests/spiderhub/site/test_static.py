import asyncio
import json
import subprocess

import httpx

from spiderhub.site.static import as_sent, with_static_files
from tests.outside import ROOT, missing, program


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


def test_a_file_is_sent_compressed_or_plain_in_part_or_not_at_all(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path / "0000000000"
    client = httpx.AsyncClient(transport=httpx.ASGITransport(with_static_files(no_such_page)), base_url="http://site")
    source = as_sent(settings.FRONTEND / "static" / "css/site/base.css")

    def get(**headers):
        return asyncio.run(client.get("/static/0000000000/css/site/base.css", headers=headers))

    assert get(**{"Accept-Encoding": "identity", "Range": "bytes=0-9"}).content == source[:10]
    assert get(**{"If-None-Match": get().headers["ETag"]}).status_code == 304
    for accepted, sent in (("gzip, br", "gzip"), ("identity", None)):
        reply = get(**{"Accept-Encoding": accepted})
        assert (reply.content, reply.headers.get("Content-Encoding")) == (source, sent)
        assert reply.headers["Content-Type"] == "text/css"
        assert "immutable" in reply.headers["Cache-Control"]
        assert not {"last-modified", "access-control-allow-origin"} & {*reply.headers}


def test_every_script_and_style_sheet_parses_to_the_same_tree_as_it_is_sent(settings):
    if not (ROOT / "node_modules" / "acorn").exists():
        missing("acorn is missing: install Node.js and run `npm ci`")
    files = [path for kind in ("js", "css") for path in (settings.FRONTEND / "static").rglob(f"*.{kind}")]
    pairs = [(str(path), path.read_text(), as_sent(path).decode()) for path in files]
    script = """
        import { readFileSync } from "node:fs";
        import * as acorn from "acorn";
        import * as css from "css-tree";
        const placeless = (key, value) => (key === "start" || key === "end" ? undefined : value);
        const tree = (name, text) => name.endsWith(".css")
          ? css.generate(css.parse(text, { parseCustomProperty: true }))
          : JSON.stringify(acorn.parse(text, { ecmaVersion: "latest", sourceType: "module" }), placeless);
        for (const [name, source, sent] of JSON.parse(readFileSync(0)))
          if (tree(name, source) !== tree(name, sent)) console.log(name);"""
    command = [program("node", install="Node.js"), "--input-type=module", "--eval", script]
    assert subprocess.check_output(command, input=json.dumps(pairs), cwd=ROOT, text=True) == ""
    assert sum(len(sent) for *_, sent in pairs) < 0.75 * sum(len(source) for _, source, _ in pairs)
