"""A game socket that a test answers itself."""

import json

import msgspec

import game as rules
from game.hints import hints, is_dead_end
from spiderhub.play import hinting


class Staged:
    """Stands in for a page's game socket, with the real rules and hints on a table that no deal need lead to."""

    def __init__(self, page, table, **facts):
        self.game, self.facts = rules.Game(table), facts
        self.up, self._socket = True, None
        page.route_web_socket("**/ws/games/*", self._connect)

    def state(self):
        game, view = self.game, rules.View.of(self.game.table)
        counts = {name: getattr(game, name) for name in ("seq", "status", "score", "moves", "undos")}
        rest = {"elapsed_ms": 0, "clock_ms": None, "expires_in_ms": None, "ranked": True, "hints": 0}
        return {"type": "state", **view.to_json(), **counts, **rest, "dead_end": is_dead_end(view), **self.facts}

    def cut(self):
        """Close the socket, and refuse new ones until `up` is set."""
        self.up = False
        self._socket.close(code=4000)

    def _connect(self, socket):
        if not self.up:
            socket.close(code=4000)
            return
        self._socket = socket
        socket.on_message(lambda text: socket.send(json.dumps(self._answer(json.loads(text)))))
        socket.send(json.dumps(self.state()))

    def _answer(self, command):
        if command["type"] == "ping":
            return {"type": "pong", "seq": self.game.seq}
        if command["type"] == "hint":
            found = msgspec.to_builtins(hinting.reply(hints(rules.View.of(self.game.table))))
            return {"type": "hints", "seq": self.game.seq, **found, "count": 1}
        if command["seq"] != self.game.seq:
            return {"type": "refused", "code": "stale", "state": self.state()}
        action = [command[name] for name in ("type", "from", "to", "count") if name in command]
        self.game = self.game.apply(rules.action_from_json(action))
        return self.state()
