"""The released code, taken from this clone's history."""

import subprocess
import sys

from tests.outside import ROOT

COMMIT = "b58c632"


def unpack(folder):
    """Put the release's files in `folder`, and give the path of its `manage.py`."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
    if archive.returncode:
        sys.exit(f"The release, commit {COMMIT}, is not in this clone's history. Try `git fetch --unshallow`.")
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder / "manage.py"
