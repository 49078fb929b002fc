import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spiderhub.settings")
django.setup()

from spiderhub.routing import router  # noqa: E402
from spiderhub.server import background  # noqa: E402
from spiderhub.server.handler import PageHandler  # noqa: E402
from spiderhub.server.proxies import with_client_address  # noqa: E402
from spiderhub.server.static import with_static_files  # noqa: E402

_by_protocol: Any = ProtocolTypeRouter({"http": with_static_files(PageHandler()), "websocket": router})


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # Daphne has no lifespan events, so a server that `spiderhub serve` did not start begins here.
    background.start()
    await _by_protocol(with_client_address(scope), receive, send)
