"""The challenge socket: the lobby and the standings, live."""

import time
from contextlib import suppress

from django.http import QueryDict

from game import Status
from spiderhub.accounts.feeds import ViewerFeedSocket
from spiderhub.challenges.messages import Messages
from spiderhub.challenges.models import Challenge
from spiderhub.challenges.seats import mark_present
from spiderhub.challenges.standings import Standings
from spiderhub.core.database import STORAGE_ERRORS, in_database
from spiderhub.play.models import game_topic
from spiderhub.realtime.feeds import Snapshot

PRESENCE_SECONDS = 5


class ChallengeSocket(ViewerFeedSocket[Messages]):
    """Anyone with the link may watch. A seated player's pings keep them present in a race's lobby."""

    kind = "challenge"
    refresh_seconds = 5
    _in_lobby = False
    _marked_at = -float(PRESENCE_SECONDS)

    @classmethod
    def load(cls, argument: str) -> Snapshot[Messages]:
        standings = Standings.of(Challenge.objects.by_code(argument))
        in_play = [game_topic(str(row.game_id)) for row in standings.rows if row.counts.status == Status.PLAYING]
        return Snapshot(Messages(standings), [*(each.topic for each in standings.followed), *in_play])

    def render(self, content: Messages) -> str:
        self._in_lobby = content.standings.challenge.in_lobby
        return content.for_table(self.viewer_id) if self._at_table else content.whole(self.viewer_id)

    async def opened(self) -> None:
        self._at_table = QueryDict(self.scope["query_string"][:100]).get("view") == "table"
        await self.identify()
        await self._mark_present()
        await super().opened()

    async def command(self, text: str) -> None:
        await super().command(text)
        if self._in_lobby and time.monotonic() - self._marked_at >= PRESENCE_SECONDS:
            await self._mark_present()

    async def _mark_present(self) -> None:
        self._marked_at = time.monotonic()
        if self.viewer_id:
            with suppress(*STORAGE_ERRORS):
                await in_database(mark_present, self.argument.lower(), self.viewer_id)
