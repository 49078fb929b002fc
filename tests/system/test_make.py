"""The Makefile's care of .venv. Nothing here installs a package."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.outside import ROOT, program
from tests.server import PATIENCE

AN_OLD_PYTHON = """\
import sys
sys.version_info, sys.version = (3, 9, 18), "3.9.18 (main)"
"""


def make_venv(clone, python=sys.executable, **settings):
    command = [program("make", install="make"), "--silent", ".venv/pyvenv.cfg", f"PYTHON={python}"]
    environment = {"PATH": os.environ["PATH"], **settings}
    return subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True, timeout=3 * PATIENCE)


@pytest.fixture
def clone(tmp_path):
    (clone := tmp_path / "a clone" / "scripts").mkdir(parents=True)
    shutil.copy(ROOT / "scripts" / "make_venv.py", clone)
    shutil.copy(ROOT / "Makefile", clone.parent)
    return clone.parent


def test_a_missing_or_old_python_is_told_the_version_needed(clone, tmp_path):
    # Every Python that is started with this on its path takes itself for 3.9.
    (tmp_path / "sitecustomize.py").write_text(AN_OLD_PYTHON)
    for done in (make_venv(clone, "no-such-python"), make_venv(clone, PYTHONPATH=str(tmp_path))):
        assert done.returncode != 0
        assert "SpiderHub needs Python 3.11 or later" in done.stderr
    assert "this is 3.9.18" in done.stderr
    assert not (clone / ".venv").exists()


def test_a_half_made_or_moved_venv_is_made_again_and_a_sound_one_is_kept(clone):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", clone / ".venv"], check=True)
    (clone / ".venv" / "bin" / "activate").unlink()
    assert make_venv(clone).returncode == 0
    assert (clone / ".venv" / "bin" / "pip").exists()

    (clone / ".venv" / "has-run").touch()
    assert make_venv(clone).returncode == 0
    assert (clone / ".venv" / "has-run").exists()

    clone = clone.rename(clone.with_name("moved"))
    assert make_venv(clone).returncode == 0
    assert not (clone / ".venv" / "has-run").exists()
    assert str(clone) in subprocess.check_output([clone / ".venv" / "bin" / "pip", "--version"], text=True)
