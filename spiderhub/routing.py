from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from spiderhub.challenges.consumers import ChallengeSocket
from spiderhub.leaderboards.consumers import BoardSocket
from spiderhub.play.consumers import GameSocket
from spiderhub.realtime.sockets import NoSuchSocket

_ID = "([0-9A-Za-z]{1,16})/?"
_CONSUMERS: dict[str, Any] = {
    f"^ws/games/{_ID}$": GameSocket,
    f"^ws/challenges/{_ID}$": ChallengeSocket,
    f"^ws/deals/{_ID}$": BoardSocket,
    "": NoSuchSocket,
}

router = URLRouter([re_path(pattern, consumer.as_asgi()) for pattern, consumer in _CONSUMERS.items()])
