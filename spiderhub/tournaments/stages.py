"""Where a tournament has got to, and what that means for each of its players."""

from enum import StrEnum
from typing import Any, NamedTuple, Self

from spiderhub.challenges import results
from spiderhub.tournaments.models import Tournament


class Outlook(StrEnum):
    """What a player can expect next."""

    OVER = "over"
    REMOVED = "removed"
    PLAYING = "playing"
    """The round goes on."""
    START = "start"
    """The next round waits for someone to start it, and they may."""
    OUT = "out"
    """They have no seat in the next round."""
    SCHEDULED = "scheduled"
    HOST = "host"
    """The next round waits for the host."""


class Stage(NamedTuple):
    tournament: Tournament
    anyone_may_start: bool
    seated: set[int]
    """Who is in the next round."""
    removed: set[int]
    games: dict[int | None, str]
    """Those in play, by player."""

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        entrants = list(tournament.entrants.exclude(player=None).values_list("player", "active", "removed"))
        seated = {player for player, active, _ in entrants if active}
        removed = {player for player, _, gone in entrants if gone} - seated
        stage = cls(tournament, tournament.anyone_may_start, seated, removed, {})
        if tournament.playing and tournament.current:
            stage.games.update(results.games_of(tournament.current).unfinished().values_list("player", "pk"))
        return stage

    def is_host(self, player_id: int | None) -> bool:
        return player_id is not None and player_id == self.tournament.host_id

    def outlook(self, player_id: int | None) -> Outlook:
        tournament, seated = self.tournament, player_id in self.seated
        if tournament.over:
            return Outlook.OVER
        if player_id in self.removed:
            return Outlook.REMOVED
        if tournament.playing:
            return Outlook.PLAYING
        if not tournament.next_at and (self.is_host(player_id) or (seated and self.anyone_may_start)):
            return Outlook.START
        if not seated:
            return Outlook.OUT
        return Outlook.SCHEDULED if tournament.next_at else Outlook.HOST

    def to_json(self, viewer_id: int | None) -> dict[str, Any]:
        tournament = self.tournament
        return {
            "over": tournament.over,
            "number": tournament.started,
            "round": tournament.current_id,
            "playing": tournament.playing,
            "anyone_may_start": self.anyone_may_start,
            "game": self.games.get(viewer_id),
            "outlook": self.outlook(viewer_id).value,
        }
