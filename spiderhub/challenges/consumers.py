"""The challenge socket: the lobby and the standings, live."""

import time
from contextlib import suppress

from spiderhub.accounts.sessions import player_of, player_topic, session_topic
from spiderhub.challenges.models import Challenge
from spiderhub.challenges.seats import mark_present
from spiderhub.challenges.standings import Standings
from spiderhub.core.database import STORAGE_ERRORS, in_database
from spiderhub.play.signals import game_topic
from spiderhub.realtime.feeds import FeedSocket, Snapshot
from spiderhub.realtime.sockets import Close, Dismissed, to_text

PRESENCE_SECONDS = 5


class ChallengeSocket(FeedSocket[Standings]):
    """Anyone with the link may watch. A seated player's pings keep them present in a race's lobby."""

    kind = "challenge"
    refresh_seconds = 5
    _viewer_id: int | None = None
    _in_lobby = False
    _marked_at = -float(PRESENCE_SECONDS)

    @classmethod
    def load(cls, argument: str) -> Snapshot[Standings]:
        standings = Standings.of(Challenge.objects.by_code(argument))
        in_play = [game_topic(game.pk) for game in standings.games if not game.has_ended]
        return Snapshot(standings, [standings.challenge.topic, *in_play])

    def render(self, content: Standings) -> str:
        challenge = content.challenge
        self._in_lobby = challenge.race and challenge.takes_players
        return to_text({"type": "challenge", **content.to_json(self._viewer_id)})

    async def opened(self) -> None:
        if player := await in_database(player_of, self.session_key):
            self._viewer_id = player.pk
            self.subscribe(session_topic(self.session_key), self._on_identity_change)
            self.subscribe(player_topic(player.pk), self._on_identity_change)
            await self._mark_present()
        await super().opened()

    async def command(self, text: str) -> None:
        await super().command(text)
        if self._in_lobby and time.monotonic() - self._marked_at >= PRESENCE_SECONDS:
            await self._mark_present()

    async def _mark_present(self) -> None:
        self._marked_at = time.monotonic()
        if self._viewer_id:
            with suppress(*STORAGE_ERRORS):
                await in_database(mark_present, self.argument.lower(), self._viewer_id)

    def _on_identity_change(self, version: int) -> None:
        self.soon(self._recheck())

    async def _recheck(self) -> None:
        if not await in_database(player_of, self.session_key):
            raise Dismissed(Close.FORBIDDEN)
