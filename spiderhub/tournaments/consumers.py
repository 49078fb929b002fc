"""The tournament socket. It tells each player where their game is, so that a new round reaches everyone at once."""

import time
from contextlib import suppress
from typing import Any, NamedTuple

from spiderhub.accounts.sessions import player_of
from spiderhub.challenges import results
from spiderhub.core.database import STORAGE_ERRORS, in_database
from spiderhub.realtime.feeds import FeedSocket, Snapshot
from spiderhub.realtime.sockets import in_turn, to_text
from spiderhub.tournaments import rounds
from spiderhub.tournaments.models import Tournament

PRESENCE_SECONDS = 10


class Stage(NamedTuple):
    shared: dict[str, Any]
    host_id: int | None
    games: dict[int | None, str]
    """Those in play, by player."""


class TournamentSocket(FeedSocket[Stage]):
    """Anyone with the link may watch. The host's pings show that they are still here."""

    kind = "tournament"
    refresh_seconds = 5
    _viewer_id: int | None = None
    _is_host = False
    _marked_at = -float(PRESENCE_SECONDS)

    @classmethod
    def load(cls, argument: str) -> Snapshot[Stage]:
        tournament = rounds.catch_up(Tournament.objects.by_code(argument))
        shared = {
            "type": "tournament",
            "over": tournament.over,
            "number": tournament.started,
            "round": tournament.current_id,
            "playing": tournament.playing,
            "anyone_may_start": tournament.anyone_may_start,
        }
        stage = Stage(shared, tournament.host_id, {})
        if tournament.playing and tournament.current:
            stage.games.update(results.games_of(tournament.current).unfinished().values_list("player", "pk"))
        return Snapshot(stage, [tournament.topic])

    def render(self, content: Stage) -> str:
        self._is_host = self._viewer_id is not None and self._viewer_id == content.host_id
        return to_text(content.shared | {"game": content.games.get(self._viewer_id)})

    async def opened(self) -> None:
        if player := await in_turn(self.asker, player_of, self.cookies, self.token):
            self._viewer_id = player.pk
        await super().opened()

    async def command(self, text: str) -> None:
        if self._is_host and self._viewer_id and time.monotonic() - self._marked_at >= PRESENCE_SECONDS:
            self._marked_at = time.monotonic()
            with suppress(*STORAGE_ERRORS):
                await in_database(rounds.mark_present, self.argument.lower(), self._viewer_id)
        await super().command(text)
