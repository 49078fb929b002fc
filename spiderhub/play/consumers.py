"""The game socket: decode, check the sequence number, apply the rules, commit, reply, tell others."""

import asyncio
import random
import time
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial

from msgspec.structs import asdict

import game as rules
from game.hints import Hint, hints
from spiderhub.accounts.sessions import player_of, player_topic, session_topics
from spiderhub.core import process_pools
from spiderhub.core.askers import Asker
from spiderhub.core.database import STORAGE_ERRORS, in_database
from spiderhub.core.errors import Refused
from spiderhub.core.limits import Bucket
from spiderhub.play import coach_loading, commands, hint_plans, hinting, presence, replays, starting
from spiderhub.play.live_game import LiveGame, MustStayStrict, NoHintsLeft
from spiderhub.play.models import Game, game_topic, hints_topic
from spiderhub.play.writer import Outcome
from spiderhub.realtime.pubsub import pubsub
from spiderhub.realtime.sockets import Close, Dismissed, Socket, to_text

SOCKETS_PER_PLAYER = 20
HINTS_PER_SECOND = 2
HINT_BURST = 200
RECHECK_SECONDS = (60, 120)
"""The notification that a session has ended can be lost, so it is also looked up again this often."""


class GameSocket(Socket):
    kind = "game"
    live: LiveGame
    _committing = False
    _newest = 0
    _seen: bool = False
    """Whether the player may see the cards yet."""

    async def opened(self) -> None:
        # Before the game is read, or an action that another tab makes meanwhile would go unannounced.
        self.subscribe(game_topic(self.argument), self._on_game_change)
        game = await in_database(self._own_game)
        self.count_against(game.player_id, SOCKETS_PER_PLAYER)
        self._asker = Asker(self.network, game.player_id)
        self._newest = max(self._newest, game.seq)
        self._hint_rate = Bucket(HINTS_PER_SECOND, HINT_BURST)
        self._put_off_recheck()
        for topic in (*session_topics(self.cookies), player_topic(game.player_id), hints_topic(game.pk)):
            self.subscribe(topic, self._recheck_soon)
        is_new = not game.seq and not game.deal.closed_at
        # A new game has no log to read, so it needs no trip to the database.
        self.live = LiveGame.of(game) if is_new else await self._load(game)
        if game.starts_in_ms:
            await asyncio.sleep((game.starts_in_ms + 1) / 1000)
        if game.awaits_its_player:
            await in_database(partial(starting.mark_shown, game))
        elif game.shown and not game.has_ended:
            await presence.report(self.live)
        if game.awaits_its_player or game.shown:
            self.cleanup.callback(presence.keep_reporting(lambda: self.live).cancel)
        self._seen = True
        await self.say(to_text(self.live.state()))
        if self._newest > self.live.played.seq:
            await self._say_elsewhere()

    def _own_game(self) -> Game:
        player = player_of(self.cookies, self.token)
        with suppress(Refused):
            if player and (game := Game.objects.by_id(self.argument)).player_id == player.pk:
                return game
        raise Dismissed(Close.FORBIDDEN)

    async def _load(self, game: Game) -> LiveGame:
        try:
            async with replays.turn_for_a_socket(game.seq, self._asker):
                return await in_database(LiveGame.of, game)
        except Refused as refused:
            # Unless the queue is full, it was deleted with its player just now.
            raise Dismissed(Close.UNAVAILABLE if refused.code == "busy" else Close.FORBIDDEN) from None

    def refusal(self, code: str) -> dict[str, object]:
        shown = self._seen and code != "forbidden"
        return super().refusal(code) | ({"state": self.live.state()} if shown else {})

    async def command(self, text: str) -> None:
        if time.monotonic() > self._recheck_at:
            await self._recheck()
        try:
            command = commands.decode(text)
            if isinstance(command, commands.Play):
                await self._play(command.seq, command.action)
            elif isinstance(command, commands.Hint):
                await self._hint()
            else:
                await self.say(to_text({"type": "pong", "seq": max(self._newest, self.live.played.seq)}))
        except rules.Malformed:
            await self.refuse("malformed")
        except (rules.Illegal, Refused, MustStayStrict, NoHintsLeft) as refused:
            await self.refuse(refused.code)

    async def _play(self, seq: int, action: rules.Action) -> None:
        live = self.live
        if seq != live.played.seq:
            await self.refuse("stale")
            return
        self._committing = True
        try:
            outcome = await live.play(action)
        finally:
            self._committing = False
        if outcome is Outcome.UNKNOWN:
            raise Dismissed(Close.UNAVAILABLE)
        if outcome is Outcome.LOST:
            self.live = await self._load(await in_database(self._own_game))
            raise Dismissed(Close.STALE)
        self._newest = max(self._newest, live.played.seq)
        await self.say(to_text(live.state()))
        pubsub.publish(game_topic(live.id), live.played.seq)

    async def _hint(self) -> None:
        live = self.live
        live.now()
        if live.played.status is not rules.Status.PLAYING:
            raise rules.Illegal(rules.Refusal.GAME_OVER)
        if live.strict_required:
            raise MustStayStrict
        if not self._hint_rate.take():
            raise Refused("too_fast")
        try:
            found = await self._advice(live.played.seq, rules.View.of(live.played.table))
        except Refused:
            self._hint_rate.give_back()
            raise
        counts = {"count": live.hints, "hints_left": live.hints_left}
        await self.say(to_text({"type": "hints", "seq": live.played.seq, **asdict(hinting.reply(found)), **counts}))

    async def _advice(self, seq: int, view: rules.View) -> list[Hint]:
        """The row decides, and not this socket's copy: the hints and the plan are shared with every other tab."""
        game = await in_database(Game.objects.by_id, self.live.id)
        self.live.follow(game)
        await self.live.require_unblocked()
        found = None
        if not game.has_ended and hint_plans.can_ask(game, seq, view):
            if rest := hint_plans.remainder(game, view):
                return rest
            game, found = await in_database(hint_plans.take, game.pk, seq, view, await self._search(view))
            self.live.follow(game)
        if found is None:
            raise rules.Illegal(rules.Refusal.GAME_OVER) if game.has_ended else NoHintsLeft
        return found

    async def _search(self, view: rules.View) -> list[Hint]:
        while not coach_loading.is_ready():
            if coach_loading.is_compiling() and self.has_next_command():
                raise Refused("preparing")
            await asyncio.sleep(0.05)
        search = partial(process_pools.HINTS.run, hints, view)
        return await asyncio.wrap_future(process_pools.HINT_QUEUE.submit(self._asker, search))

    def _on_game_change(self, seq: int) -> None:
        if seq > self._newest:
            self._newest = seq
            if self._seen:
                self.soon(self._say_elsewhere())

    def _say_elsewhere(self) -> Coroutine[None, None, None]:
        return self.say(to_text({"type": "elsewhere", "seq": self._newest}))

    def _recheck_soon(self, version: int) -> None:
        self.soon(self._recheck())

    async def _recheck(self) -> None:
        self._put_off_recheck()
        # With the database away nothing can be stored either, so there is no harm in waiting for the next look.
        with suppress(*STORAGE_ERRORS):
            game = await in_database(self._own_game)
            if self._seen:
                self.live.follow(game)
                # A move of this socket's own may be stored and not yet answered.
                self._on_game_change(game.seq - self._committing)

    def _put_off_recheck(self) -> None:
        self._recheck_at = time.monotonic() + random.uniform(*RECHECK_SECONDS)
