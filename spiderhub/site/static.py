"""Static files: gathered, minified and compressed once for each version, then served for ever from its address."""

import re
import shutil
from functools import partial
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from rcssmin import cssmin
from rjsmin import jsmin
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from spiderhub.core.files import exclusive

VERSIONS_KEPT = 3
"""A page that was opened before an upgrade can still load its own modules."""

_MINIFIERS = {".js": jsmin, ".css": cssmin}
"""They drop only comments and spaces. A test parses each of our files before and after, so others' are left alone."""

_PATH_SEND = "http.response.pathsend"
_VERSIONED = re.compile(r"/static/([0-9a-f]{10})/")


def with_static_files(application: Any) -> Any:
    root = Path(settings.STATIC_ROOT)
    with exclusive(settings.DATA / "static.lock"):
        if not root.exists():
            _gather(root)
        root.touch()
        for old in sorted(root.parent.iterdir(), key=lambda folder: folder.stat().st_mtime)[:-VERSIONS_KEPT]:
            shutil.rmtree(old)
    files = ServeStaticASGI(
        application, immutable_file_test=".", allow_all_origins=False, add_headers_function=_leave_out_charset
    )
    known: set[str] = set()

    # During a rolling upgrade, a page from a new server asks an old one for files that were not there when it started.
    async def serve(scope: dict[str, Any], receive: Any, send: Any) -> None:
        asked = _VERSIONED.match(scope["path"])
        if asked and asked[1] not in known and (folder := root.with_name(asked[1])).is_dir():
            files.add_files(folder, asked[0])
            known.add(asked[1])
        send = partial(_send_undated, send) if asked else send
        await files(scope | {"extensions": {_PATH_SEND: {}}}, receive, partial(_send_paths, send))

    return serve


def _leave_out_charset(headers: Headers, path: str, url: str) -> None:
    """A script or a style sheet is read as UTF-8 like its page. Saying so would cost a table over a kilobyte."""
    if url.endswith((".js", ".css")):
        headers["Content-Type"] = headers.get("Content-Type", "").partition(";")[0]


async def _send_undated(send: Any, message: dict[str, Any]) -> None:
    """A table loads some seventy small files, so each header costs it kilobytes. The ETag holds the date too."""
    if message["type"] == "http.response.start":
        message = message | {"headers": [each for each in message["headers"] if each[0].lower() != b"last-modified"]}
    await send(message)


async def _send_paths(send: Any, message: dict[str, Any]) -> None:
    """ASGI's extension for sending a file, which Daphne lacks. Without it ServeStatic starts a thread for each one.

    Our files are small and often read, so the event loop need not wait for the disk.
    """
    if message["type"] == _PATH_SEND:
        message = {"type": "http.response.body", "body": Path(message["path"]).read_bytes()}  # noqa: ASYNC240
    await send(message)


def as_sent(source: Path) -> bytes:
    minify = _MINIFIERS.get(source.suffix) if source.is_relative_to(settings.FRONTEND) else None
    return bytes(minify(source.read_bytes())) if minify else source.read_bytes()


def _gather(root: Path) -> None:
    unfinished = root.with_suffix(".unfinished")
    unfinished.mkdir(parents=True, exist_ok=True)
    compressor = Compressor(quiet=True)
    for finder in reversed(list(get_finders())):
        for name, storage in finder.list([]):
            target = unfinished / name
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(as_sent(Path(storage.path(name))))
            if compressor.should_compress(name):
                compressor.compress(target)
    unfinished.rename(root)
