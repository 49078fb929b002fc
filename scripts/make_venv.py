"""Makes .venv for the Makefile, unless a sound one is there.

An old Python may be the one that runs this, so it keeps to what Python 3.6 has.
"""

import os
import subprocess
import sys
from pathlib import Path

MAJOR, MINOR = 3, 11
VENV = Path(".venv")


def is_recent(python: str) -> bool:
    check = [python, "-c", f"import sys; sys.exit(sys.version_info < ({MAJOR}, {MINOR}))"]
    try:
        return subprocess.call(check, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def is_sound() -> bool:
    """Whether it is whole, was made in this place, and has a recent Python that still runs."""
    try:
        config = (VENV / "pyvenv.cfg").read_bytes()
    except OSError:
        return False
    # The commands in it name its Python by an absolute path, and the config ends with where it was made.
    made_here = config.rstrip().endswith(b" " + os.fsencode(VENV.resolve()))
    # `venv` writes the activation scripts last.
    return made_here and (VENV / "bin" / "activate").exists() and is_recent(str(VENV / "bin" / "python"))


def main() -> None:
    if is_sound():
        return
    candidates = [sys.executable, *(f"python{MAJOR}.{minor}" for minor in range(MINOR, MINOR + 10))]
    python = next(filter(is_recent, candidates), None)
    if python is None:
        sys.exit(
            f"SpiderHub needs Python {MAJOR}.{MINOR} or later, and this is {sys.version.split()[0]}. "
            "Install one and run make again, with PYTHON=/path/to/python if it is not on PATH."
        )
    # A link may lead to an environment that something else uses.
    if VENV.is_symlink():
        VENV.unlink()
    print(f"Making {VENV} with {python}, and installing into it.", flush=True)
    sys.exit(subprocess.call([python, "-m", "venv", "--clear", str(VENV)]))


if __name__ == "__main__":
    main()
