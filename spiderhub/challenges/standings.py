"""How a challenge stands: counts, never cards."""

from dataclasses import dataclass
from typing import Any, Self

from django.utils import timezone

from game import Status
from spiderhub.challenges.models import Challenge, Seat
from spiderhub.challenges.seats import host_is_gone
from spiderhub.play.entries import entry_json, standing
from spiderhub.play.models import Game, ms_between


@dataclass(frozen=True)
class Standings:
    challenge: Challenge
    seats: list[Seat]
    games: list[Game]
    """Best first."""

    @classmethod
    def of(cls, challenge: Challenge) -> Self:
        """Two queries."""
        seats = list(challenge.taken.select_related("player").order_by("taken_at", "pk"))
        players = [seat.player_id for seat in seats]
        games = Game.objects.filter(deal=challenge.deal_id, ranked=True, player__in=players).select_related("player")

        def order(game: Game) -> tuple[Any, ...]:
            won_a_race = challenge.race and game.status == Status.WON
            finish = (game.ended_at or challenge.closes_at, game.pk)
            return (0, game.elapsed_ms, *finish) if won_a_race else (1, *standing(game), *finish)

        return cls(challenge, seats, sorted(games, key=order))

    def to_json(self, viewer_id: int | None) -> dict[str, Any]:
        challenge, now = self.challenge, timezone.now()
        seats = {seat.player_id: seat for seat in self.seats if seat.player.is_active}
        in_lobby = challenge.race and challenge.is_open and challenge.starts_at is None

        def person(seat: Seat) -> dict[str, Any]:
            return {
                "name": seat.player.username,
                "you": seat.player_id == viewer_id,
                "host": seat.player_id == challenge.host_id,
                "present": in_lobby and seat.present,
            }

        listed = [game for game in self.games if game.player_id in seats and not game.struck]
        started = {game.player_id for game in self.games}
        may_start = viewer_id == challenge.host_id or host_is_gone(challenge, self.seats)
        return {
            "code": challenge.code,
            "url": challenge.get_absolute_url(),
            "socket": challenge.socket_path,
            "open": challenge.is_open,
            "friendly": challenge.friendly,
            "race": challenge.race,
            "deal": challenge.deal.to_json(),
            "host": challenge.host and challenge.host.username,
            "seats": challenge.seats,
            "free_seats": challenge.seats - len(self.seats) if challenge.takes_players else 0,
            "closes_at": challenge.closes_at.isoformat(),
            "starts_in_ms": challenge.starts_at and max(0, ms_between(now, challenge.starts_at)),
            "can_start": in_lobby and viewer_id in seats and may_start,
            "rematch": challenge.rematch_id and Challenge(code=challenge.rematch_id).get_absolute_url(),
            "entries": [entry_json(game, rank) | person(seats[game.player_id]) for rank, game in enumerate(listed, 1)],
            "waiting": [person(seat) for player_id, seat in seats.items() if player_id not in started],
        }
