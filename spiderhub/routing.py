"""The sockets' paths."""

from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from spiderhub.challenges.consumers import ChallengeSocket
from spiderhub.leaderboards.consumers import BoardSocket, PageAndBoardsSocket
from spiderhub.play.consumers import GameSocket
from spiderhub.realtime.sockets import NoSuchSocket
from spiderhub.tournaments.consumers import TournamentSocket

_ID = "([0-9A-Za-z]{1,16})/?"
_CONSUMERS: dict[str, Any] = {
    f"^ws/games/{_ID}$": GameSocket,
    f"^ws/challenges/{_ID}$": ChallengeSocket,
    f"^ws/tournaments/{_ID}$": TournamentSocket,
    f"^ws/deals/{_ID}$": BoardSocket,
    "^ws/pages/?$": PageAndBoardsSocket,
    "": NoSuchSocket,
}

urlpatterns: list[Any] = [re_path(path, socket.as_asgi(), name=socket.kind) for path, socket in _CONSUMERS.items()]
router = URLRouter(urlpatterns)
