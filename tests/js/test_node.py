"""The scripts that need no page, under Node's own test runner."""

import subprocess
from pathlib import Path

import pytest

from tests.outside import program


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_in_node(path):
    done = subprocess.run([program("node", install="Node.js"), "--test", path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
