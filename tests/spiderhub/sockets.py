"""The real consumers in this process, where tests can move the clock. They run on an event loop of their own."""

import asyncio
import json
import threading
from functools import cache

from channels.testing import WebsocketCommunicator

from spiderhub.core import database
from spiderhub.realtime.pubsub import pubsub
from spiderhub.routing import router
from tests.server import PATIENCE, command_for


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    loop.call_soon_threadsafe(pubsub.start)
    return loop


def _wait_for(coroutine):
    return asyncio.run_coroutine_threadsafe(coroutine, _loop()).result()


def finish_queries():
    """A closed socket may have left one running, which would deadlock with the emptying of the tables."""

    async def occupy_every_thread():
        together = threading.Barrier(database.THREADS, timeout=PATIENCE)
        await asyncio.gather(*(database.in_database(together.wait) for _ in range(database.THREADS)))

    _wait_for(occupy_every_thread())


class Closed(Exception):
    def __init__(self, code):
        self.code = code


class Socket:
    def __init__(self, person, path, origin="http://testserver"):
        cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in person.cookies.items())
        headers = {"host": "testserver", "cookie": cookie, "origin": origin}
        headers["authorization"] = person.defaults.get("HTTP_AUTHORIZATION")
        encoded = [(name.encode(), value.encode()) for name, value in headers.items() if value]
        self._peer = WebsocketCommunicator(router, path, encoded)
        self.accepted, _ = _wait_for(self._peer.connect(PATIENCE))

    def send(self, message):
        frame = {"bytes": message} if isinstance(message, bytes) else {"text": message}
        if not isinstance(message, str | bytes):
            frame = {"text": json.dumps(message)}
        _wait_for(self._peer.send_input({"type": "websocket.receive", **frame}))

    def next(self):
        output = _wait_for(self._peer.receive_output(PATIENCE))
        if output["type"] == "websocket.close":
            raise Closed(output["code"])
        return json.loads(output["text"])

    def is_silent(self):
        """Whether nothing has been sent that is yet to be read."""
        return self._peer.output_queue.empty()

    def until(self, wanted):
        while not wanted(message := self.next()):
            pass
        return message

    def reply(self):
        return self.until(lambda message: message["type"] != "elsewhere")

    def ask(self, message):
        self.send(message)
        return self.reply()

    def act(self, action, seq):
        return self.ask(command_for(action, seq))

    def close_code(self):
        """Read on to the close."""
        try:
            self.until(lambda message: False)
        except Closed as closed:
            return closed.code

    def close(self):
        _wait_for(self._peer.disconnect(timeout=PATIENCE))
