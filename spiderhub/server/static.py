"""Static files: gathered, minified and compressed once for each version, then served for ever from its address."""

import re
import shutil
from pathlib import Path
from typing import Any, NamedTuple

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

_VERSIONED = re.compile(r"/static/([0-9a-f]{10})/")
_REQUEST_LINE = re.compile(rb"GET (/static/\S+) HTTP/1\.1\r\n")
_NOT_PLAIN = re.compile(rb"\n(?:if-|range|content-length|transfer-encoding|upgrade:|connection:[^\n]*close)")
_TAKES_GZIP = re.compile(rb"\naccept-encoding:[^\n]*gzip")


class _Reply(NamedTuple):
    """As ASGI's two messages, and as it goes on the wire."""

    start: dict[str, Any]
    body: dict[str, Any]
    wire: bytes


_replies: dict[tuple[bytes, bool], _Reply] = {}
"""ServeStatic would start a thread for each file that it sends."""


def with_static_files(application: Any) -> Any:
    root = Path(settings.STATIC_ROOT)
    with exclusive(settings.DATA / "static.lock"):
        if not root.exists():
            _gather(root)
        root.touch()
        for old in sorted(root.parent.iterdir(), key=lambda folder: folder.stat().st_mtime)[:-VERSIONS_KEPT]:
            shutil.rmtree(old)
    files = ServeStaticASGI(application, immutable_file_test=".")
    known: set[str] = set()

    # During a rolling upgrade, a page from a new worker asks an old one for files that were not there when it started.
    async def serve(scope: dict[str, Any], receive: Any, send: Any) -> None:
        asked = _VERSIONED.match(scope["path"])
        if asked and asked[1] not in known and (folder := root.with_name(asked[1])).is_dir():
            files.add_files(folder, asked[0])
            known.add(asked[1])
        if not (asked and scope["path"] in files.files and _wants_whole_file(scope)):
            await files(scope, receive, send)
            return
        gzip = any(name == b"accept-encoding" and b"gzip" in value for name, value in scope["headers"])
        if (key := (scope["path"].encode(), gzip)) not in _replies:
            _replies[key] = _read(files.files[scope["path"]], gzip)
        await send(_replies[key].start)
        await send(_replies[key].body)

    return serve


def reply_in_memory(request: bytes) -> bytes | None:
    """The whole HTTP response, if these bytes are exactly one plain request for a file that has been sent before."""
    line = _REQUEST_LINE.match(request)
    if not line or request.find(b"\r\n\r\n") != len(request) - 4 or _NOT_PLAIN.search(head := request.lower()):
        return None
    reply = _replies.get((line[1], bool(_TAKES_GZIP.search(head))))
    return reply.wire if reply else None


def _wants_whole_file(scope: dict[str, Any]) -> bool:
    return scope.get("method") == "GET" and not any(name.startswith((b"if-", b"range")) for name, _ in scope["headers"])


def _read(file: Any, gzip: bool) -> _Reply:
    """On the event loop: the files are small, and a crowd that meets a new worker would read each many times over."""
    response = file.get_response("GET", {"HTTP_ACCEPT_ENCODING": "gzip" * gzip})
    with response.file:
        content = response.file.read()
    headers = [(name.lower().encode(), value.encode()) for name, value in response.headers if value is not None]
    return _Reply(
        {"type": "http.response.start", "status": 200, "headers": headers},
        {"type": "http.response.body", "body": content},
        b"HTTP/1.1 200 OK\r\n%s\r\n%s" % (b"".join(b"%s: %s\r\n" % header for header in headers), content),
    )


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
