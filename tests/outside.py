"""What some tests need from outside the project, and what happens when it is missing."""

import gzip
import json
import os
import runpy
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"


def missing(reason):
    """Skip the test, except in CI, where nothing may skip."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def program(*names, install):
    """The path of the first of these programs that is on PATH."""
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} is missing: install {install}")


def shared_file(name):
    path = SHARED / name
    return path if path.exists() else missing(f"the reference file ../shared/{name} is missing")


def tapper():
    """A beginner who has no part in the project. From a deck and a seed: its runs, cards turned, and moves negated."""
    return runpy.run_path(str(shared_file("baseline/tapper.py")))["play"]


def oracle(name):
    with gzip.open(shared_file(f"oracle/{name}.jsonl.gz")) as lines:
        return [json.loads(line) for line in lines]
