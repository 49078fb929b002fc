import sys

from tests.server import PATIENCE
from tests.system.soak import Soak

# On a busy machine any transaction may hold its locks for seconds. The benchmark's soak keeps the real timeouts.
_PATIENT = f"""
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "spiderhub.settings"
django.setup()
from spiderhub.cli import main
from spiderhub.operations import timeouts
timeouts.SECONDS = dict.fromkeys(timeouts.SECONDS, {PATIENCE // 2})
main()
"""


def test_a_short_soak_loses_nothing_and_fails_nowhere(tmp_path, postgres):
    with Soak.as_in_compose(tmp_path, postgres, seed=1, program=(sys.executable, "-c", _PATIENT)) as soak:
        soak.run(rounds=1, kills=3)
        soak.check()
    assert soak.acknowledged
