"""The challenge socket: the lobby and the standings, live."""

import time
from contextlib import suppress

from django.http import QueryDict

from game import Status
from spiderhub.accounts.sessions import player_of, player_topic, session_topics
from spiderhub.challenges.messages import Messages
from spiderhub.challenges.models import Challenge
from spiderhub.challenges.seats import mark_present
from spiderhub.challenges.standings import Standings
from spiderhub.core.database import STORAGE_ERRORS, in_database
from spiderhub.play.models import game_topic
from spiderhub.realtime.feeds import FeedSocket, Snapshot
from spiderhub.realtime.sockets import Close, Dismissed

PRESENCE_SECONDS = 5


class ChallengeSocket(FeedSocket[Messages]):
    """Anyone with the link may watch. A seated player's pings keep them present in a race's lobby."""

    kind = "challenge"
    refresh_seconds = 5
    _viewer_id: int | None = None
    _in_lobby = False
    _marked_at = -float(PRESENCE_SECONDS)

    @classmethod
    def load(cls, argument: str) -> Snapshot[Messages]:
        standings = Standings.of(Challenge.objects.by_code(argument))
        in_play = [game_topic(str(row.game_id)) for row in standings.rows if row.counts.status == Status.PLAYING]
        return Snapshot(Messages(standings), [*(each.topic for each in standings.followed), *in_play])

    def render(self, content: Messages) -> str:
        self._in_lobby = content.standings.challenge.in_lobby
        return content.for_table(self._viewer_id) if self._at_table else content.whole(self._viewer_id)

    async def opened(self) -> None:
        self._at_table = QueryDict(self.scope["query_string"][:100]).get("view") == "table"
        if player := await in_database(player_of, self.cookies, self.token):
            self._viewer_id = player.pk
            for topic in session_topics(self.cookies):
                self.subscribe(topic, self._on_identity_change)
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
        if not await in_database(player_of, self.cookies, self.token):
            raise Dismissed(Close.FORBIDDEN)
