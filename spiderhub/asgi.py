import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spiderhub.settings")
_pages = get_asgi_application()

from spiderhub.operations.static import with_static_files  # noqa: E402

application = ProtocolTypeRouter({"http": with_static_files(_pages)})
