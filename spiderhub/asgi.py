"""The site as an ASGI application. Under any server but `spiderhub serve`, it does the jobs too."""

import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spiderhub.settings")
django.setup()

from spiderhub.operations import jobs  # noqa: E402
from spiderhub.routing import router  # noqa: E402
from spiderhub.server.pages import Pages  # noqa: E402
from spiderhub.server.proxies import with_client_address  # noqa: E402
from spiderhub.site.static import with_static_files  # noqa: E402

_by_protocol: Any = ProtocolTypeRouter({"http": with_static_files(Pages()), "websocket": router})


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # Daphne has no lifespan events, so a server that `spiderhub serve` did not start begins here.
    jobs.start(serving=True, working=True)
    await _by_protocol(with_client_address(scope), receive, send)
