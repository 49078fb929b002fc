"""The scripts that a page needs, so that the browser fetches them together and not one import after another."""

import posixpath
import re
from functools import cache

from django.conf import settings

_IMPORT = re.compile(r'^(?:import .*|\}) from "(\.[^"]+)";$', re.MULTILINE)
# Types in comments are written the same way, but go on with a dot and their name.
_LAZY_IMPORT = re.compile(r'import\("(\.[^"]+)"\)(?!\.(?!then|catch))')


@cache
def modules_of(entry: str, lazy: bool = False) -> tuple[str, ...]:
    """`entry`, then everything that it imports, directly or not, as paths under static/. `lazy` adds `import()`."""
    found = [entry]
    for path in found:
        source = (settings.FRONTEND / "static" / path).read_text(encoding="utf-8")
        for name in _IMPORT.findall(source) + (_LAZY_IMPORT.findall(source) if lazy else []):
            if (imported := posixpath.normpath(posixpath.join(posixpath.dirname(path), name))) not in found:
                found.append(imported)
    return tuple(found)
