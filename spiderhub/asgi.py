import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spiderhub.settings")
_pages = get_asgi_application()

from spiderhub.operations import background  # noqa: E402
from spiderhub.operations.proxies import as_the_client_made_it  # noqa: E402
from spiderhub.operations.static import with_static_files  # noqa: E402
from spiderhub.web.sockets import router  # noqa: E402

_by_protocol: Any = ProtocolTypeRouter({"http": with_static_files(_pages), "websocket": router})


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # Daphne has no lifespan events, so a server that `spiderhub serve` did not start begins here.
    background.start()
    await _by_protocol(as_the_client_made_it(scope), receive, send)
