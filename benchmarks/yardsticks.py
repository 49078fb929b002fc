"""Two consumers written the usual way, under plain Daphne, for the game socket to be measured against."""

import os
from typing import Any

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import URLRouter
from daphne.server import Server
from django.apps import apps
from django.urls import path


class Echo(AsyncJsonWebsocketConsumer):
    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        await self.send_json(content)


class Textbook(AsyncJsonWebsocketConsumer):
    """Loads a game's row and saves it. It checks nothing and keeps no log."""

    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        await database_sync_to_async(self.save)(content["seq"])
        await self.send_json(content)

    def save(self, seq: int) -> None:
        game = apps.get_model("play", "Game").objects.get(pk=self.scope["url_route"]["kwargs"]["game"])
        game.moves = seq
        game.save()


class Announcing(Server):  # type: ignore[misc]
    def listen_success(self, port: Any) -> None:
        print(f"http://127.0.0.1:{port.getHost().port}", flush=True)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "spiderhub.settings"
    django.setup()
    consumers: dict[str, Any] = {"echo": Echo, "textbook": Textbook}
    router = URLRouter([path(f"{name}/<game>", consumer.as_asgi()) for name, consumer in consumers.items()])
    Announcing(router, endpoints=["tcp:port=0:interface=127.0.0.1"]).run()
