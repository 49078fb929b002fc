"""Many players who keep playing through a fault, as browsers do, and remember what they were told."""

import json
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from websockets.exceptions import WebSocketException

from tests.server import Bot, command_for, eventually, reply
from tests.system.observing import query, stored_actions, winning_line

SEED = "crowd"
PLAYERS = 20
SENT_AHEAD = 3
MOST_ACTIONS = 9000
PAUSE_SECONDS = 0.15
"""Between bursts, which keeps a player within the socket's rate."""


class Player:
    """Makes the first `depth` actions of a line, undoes them, and begins again."""

    def __init__(self, bot, game, line, depth):
        self.bot, self.game = bot, game
        self._round = [*line[:depth], *[["undo"]] * depth]
        self.acknowledged = self.sent = self.connections = 0
        self.refusals = Counter()

    def action(self, seq):
        return self._round[seq % len(self._round)]

    def keep_playing(self, done):
        while not done.wait(random.uniform(0, 2 * PAUSE_SECONDS)):
            with suppress(WebSocketException, OSError), self.bot.open(self.game["socket"]) as socket:
                self._play(socket, done)

    def _play(self, socket, done):
        if (seq := self._seq_in(reply(socket))) is None:
            return
        # Checked here, since playing on would fill the hole that a lost action had left.
        assert self.acknowledged <= seq <= self.sent, "the game did not come back as it was left"
        self.connections += 1
        while not done.wait(PAUSE_SECONDS) and seq < MOST_ACTIONS:
            burst = range(seq, seq + SENT_AHEAD)
            self.sent = max(self.sent, burst.stop)
            for at in burst:
                socket.send(json.dumps(command_for(self.action(at), at)))
            for at in burst:
                if (seq := self._seq_in(reply(socket))) is None:
                    return
                assert seq == at + 1
                self.acknowledged = seq

    def _seq_in(self, message):
        if message["type"] == "state":
            return message["seq"]
        assert message["code"] in ("unavailable", "stale"), message
        self.refusals[message["code"]] += 1
        return None


class Crowd:
    """Plays at `url` for as long as the block lasts, and then checks every game in the database of `server`."""

    def __init__(self, server, url=None):
        self._server, self._done, self._threads = server, threading.Event(), ThreadPoolExecutor(PLAYERS)
        bots = [Bot(url or server.url) for _ in range(PLAYERS)]
        games = [bot.start(suits=1, seed=SEED) for bot in bots]
        line = winning_line(server, games[0])
        self.players = [Player(bots[n], games[n], line, depth=5 + n) for n in range(PLAYERS)]

    def __enter__(self):
        self._playing = [self._threads.submit(player.keep_playing, self._done) for player in self.players]
        try:
            self.plays_on()
        except BaseException:
            self._leave()
            raise
        return self

    def __exit__(self, error, *details):
        try:
            if not error:
                self.plays_on()
        finally:
            self._leave()
        if not error:
            self._raise_failures()
            self._check_games()

    def until_all(self, holds):
        eventually(lambda: self._raise_failures() or all(map(holds, self.players)))

    def plays_on(self):
        """Wait until every player has been answered for an action that they had not yet sent."""
        sent = {player: player.sent for player in self.players}
        self.until_all(lambda player: player.acknowledged > sent[player])

    def acknowledged(self):
        return {player.game["id"]: player.acknowledged for player in self.players}

    def _leave(self):
        self._done.set()
        self._threads.shutdown()

    def _raise_failures(self):
        for playing in self._playing:
            if playing.done():
                playing.result()

    def _check_games(self):
        counted = dict(query(self._server, "SELECT id, seq FROM play_game"))
        for player in self.players:
            stored = stored_actions(self._server, player.game)
            assert player.acknowledged <= len(stored) <= player.sent
            assert stored == [player.action(seq) for seq in range(len(stored))]
            assert counted[player.game["id"]] == len(stored)
