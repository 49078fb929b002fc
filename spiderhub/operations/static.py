"""Static files: gathered and compressed once for each version, then served for ever from that version's address."""

import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from spiderhub.core.files import exclusive

VERSIONS_KEPT = 3
"""A page that was opened before an upgrade can still load its own modules."""


def with_static_files(application: Any) -> Any:
    root = Path(settings.STATIC_ROOT)
    with exclusive(settings.DATA / "static.lock"):
        if not root.exists():
            _gather(root)
        root.touch()
        for old in sorted(root.parent.iterdir(), key=lambda folder: folder.stat().st_mtime)[:-VERSIONS_KEPT]:
            shutil.rmtree(old)
        return ServeStaticASGI(application, root=root.parent, prefix="/static/", immutable_file_test=".")


def _gather(root: Path) -> None:
    unfinished = root.with_suffix(".unfinished")
    unfinished.mkdir(parents=True, exist_ok=True)
    compressor = Compressor(quiet=True)
    for finder in reversed(list(get_finders())):
        for name, storage in finder.list([]):
            target = unfinished / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(storage.path(name), target)
            if compressor.should_compress(name):
                compressor.compress(target)
    unfinished.rename(root)
