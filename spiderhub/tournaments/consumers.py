"""The tournament socket. It tells each player where their game is, so that a new round reaches everyone at once."""

import time
from contextlib import suppress

from spiderhub.accounts.feeds import ViewerFeedSocket
from spiderhub.core.database import STORAGE_ERRORS, in_database
from spiderhub.realtime.feeds import Snapshot
from spiderhub.realtime.sockets import to_text
from spiderhub.tournaments import rounds
from spiderhub.tournaments.models import Tournament
from spiderhub.tournaments.stages import Stage

PRESENCE_SECONDS = 10


class TournamentSocket(ViewerFeedSocket[Stage]):
    """Anyone with the link may watch. The host's pings show that they are still here."""

    kind = "tournament"
    refresh_seconds = 5
    _is_host = False
    _marked_at = -float(PRESENCE_SECONDS)

    @classmethod
    def load(cls, argument: str) -> Snapshot[Stage]:
        tournament = rounds.catch_up(Tournament.objects.by_code(argument))
        return Snapshot(Stage.of(tournament), [tournament.topic])

    def render(self, content: Stage) -> str:
        self._is_host = content.is_host(self.viewer_id)
        return to_text({"type": "tournament"} | content.to_json(self.viewer_id))

    async def opened(self) -> None:
        await self.identify()
        await super().opened()

    async def command(self, text: str) -> None:
        if self._is_host and self.viewer_id and time.monotonic() - self._marked_at >= PRESENCE_SECONDS:
            self._marked_at = time.monotonic()
            with suppress(*STORAGE_ERRORS):
                await in_database(rounds.mark_present, self.argument.lower(), self.viewer_id)
        await super().command(text)
