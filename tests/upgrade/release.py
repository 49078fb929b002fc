"""The released code, taken from this clone's history."""

import subprocess
import sys

from tests.outside import ROOT

COMMITS = {"first": "b58c632", "second": "6682b59"}
"""Each release that has a site in `fixture/`."""


def unpack(folder, release="first"):
    """Put the release's files in `folder`, and give the path of its `manage.py`."""
    commit = COMMITS[release]
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        sys.exit(f"The release, commit {commit}, is not in this clone's history. Try `git fetch --unshallow`.")
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder / "manage.py"
