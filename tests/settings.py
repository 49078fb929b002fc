"""The product's settings on scratch storage. DATABASE_URL chooses the database, as it does for a server."""

import atexit
import os
import shutil
import tempfile

from scripts.messages import compile_catalogs

for name in [name for name in os.environ if name.startswith("SPIDERHUB_") or name in ("REDIS_URL", "EMAIL_URL")]:
    del os.environ[name]
os.environ["SPIDERHUB_DATA"] = tempfile.mkdtemp(prefix="spiderhub-test-")
atexit.register(shutil.rmtree, os.environ["SPIDERHUB_DATA"], ignore_errors=True)
compile_catalogs()

from spiderhub.settings import *  # noqa: E402, F403
from spiderhub.settings import DATA, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DEAL_SECRET = "the tests' secret"
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads share it as they do in a server.
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}
