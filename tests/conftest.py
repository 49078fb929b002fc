import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    if "TEST_PROOFS" not in os.environ:
        folder = tempfile.TemporaryDirectory(prefix="spiderhub-proofs-")
        config.add_cleanup(folder.cleanup)
        path = [config.rootpath / "tests" / "solver_startup", config.rootpath]
        os.environ |= {"TEST_PROOFS": folder.name, "PYTHONPATH": os.pathsep.join(map(str, path))}


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Browser tests go last: once Playwright's event loop runs on this thread, Django refuses to query from it.

    The walk is the longest of them, so it goes first, and the others run beside it.
    """
    browser = config.rootpath / "tests" / "browser"
    items.sort(key=lambda item: item.path.is_relative_to(browser) * (1 if item.path.name == "test_walk.py" else 2))


def pytest_make_parametrize_id(val, argname):
    """Every test process must give a test the same name, and bytes may be random, as a websocket frame's mask is."""
    return argname if isinstance(val, bytes) else None
