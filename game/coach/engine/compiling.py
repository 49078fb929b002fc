"""Compiling with Numba, once for each version of the engine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib.resources import files
from typing import Any, TypeVar, cast

from numba import __version__ as numba_version
from numba import njit

_Function = TypeVar("_Function", bound=Callable[..., Any])
_SOURCES = [
    *(files("game.coach") / name for name in ("terms.py", "features.py", "tempers.py")),
    *files("game.coach").joinpath("engine").iterdir(),
]

_CODE = b"".join(sorted(file.read_bytes() for file in _SOURCES if file.name.endswith(".py")))

VERSION = sha256(_CODE + numba_version.encode()).hexdigest()[:16]
"""Numba's cache overlooks a change to another file than a function's own. So this is part of each signature."""

# Nothing compiled allocates, so it needs no reference counts.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INNER: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}


def compiled(function: _Function) -> _Function:
    """For a function that only compiled code calls."""
    return cast(_Function, njit(**_INNER)(function))


def inlined(function: _Function) -> _Function:
    """The same, for a small one in an inner loop."""
    return cast(_Function, njit(forceinline=True, **_INNER)(function))


def entry_point(function: _Function) -> _Function:
    """For a function that Python calls. It is kept on disk, if Numba finds a folder that it may write to."""
    # Numba names the cache's files for this. It writes their index first, so if the next write failed, a new index
    # would otherwise lead to an earlier version's machine code.
    function.__qualname__ += f"_{VERSION}"
    dispatcher = njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):
        dispatcher.enable_caching()
    return cast(_Function, dispatcher)


def machine_code(function: Any, types: tuple[Any, ...]) -> Any:
    """An entry point, loaded or compiled. A cache that cannot be read is made again, and none need be written."""
    with _one_process_at_a_time():
        try:
            return function.compile(types)
        except Exception:
            # A damaged pickle can raise anything. A fault in the code itself is raised again below.
            if not function.signatures:
                # With nothing compiled, this only empties the cache.
                function.recompile()
                with suppress(OSError):
                    function.compile(types)
        # Numba keeps what it compiled before a write failed.
        return function.compile(types)


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    """Of processes that start together, one compiles and the others load its work. With no file locks, each does."""
    with _SOURCES[0].open("rb") as file:
        with suppress(ImportError, OSError):
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield
