"""A tournament's table. It is read from its rounds' stored results, so only a strike can change what they gave."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from spiderhub.accounts.house_bots import shown_name
from spiderhub.challenges.aliases import names_on
from spiderhub.challenges.models import Result
from spiderhub.challenges.standings import FORMER_PLAYER
from spiderhub.core.ranks import ranked
from spiderhub.play.models import Game
from spiderhub.tournaments.models import Appearance, Entrant, Tournament
from spiderhub.tournaments.replies import TournamentRow


class Row(NamedTuple):
    """A former player, who has been deleted, banned or removed, has no name."""

    rank: int
    entrant_id: int
    player_id: int | None
    name: str | None
    bot: bool
    active: bool
    points: float
    rounds: list[float | None]
    """The points from each finished round, or None where they had no seat."""

    def reply(self, viewer_id: int | None) -> TournamentRow:
        return TournamentRow(
            rank=self.rank,
            entrant=self.entrant_id,
            name=self.name or FORMER_PLAYER,
            points=self.points,
            rounds=self.rounds,
            you=viewer_id is not None and viewer_id == self.player_id,
            bot=self.bot,
            active=self.active,
        )


def points_by_place(places: Iterable[int]) -> dict[int, float]:
    """One for playing, one for each rival beaten, and half for each tie. A game with no place is nobody's rival."""
    sharing = Counter(places)
    return {place: 1 + (sharing.total() - (place - 1) - count) + (count - 1) / 2 for place, count in sharing.items()}


def table_of(tournament: Tournament) -> list[Row]:
    """Most points first, and equals share a rank. Three queries."""
    finished = tournament.started - tournament.playing
    gained, scores = _points_by_game(tournament), defaultdict[int, list[float | None]](lambda: [None] * finished)
    appearances = Appearance.objects.filter(round__tournament=tournament, round__number__lte=finished)
    for game, entrant, number in appearances.values_list("game", "entrant", "round__number"):
        scores[entrant][number - 1] = gained.get(game, 0)
    rows = []
    fields = ("pk", "player", "name", "active", "player__is_active", "player__is_bot")
    for pk, player_id, name, active, here, bot in tournament.entrants.order_by("pk").values_list(*fields):
        points = sum(each or 0 for each in scores[pk])
        if here and name:
            rows.append(Row(0, pk, player_id, name, bot, active, points, scores[pk]))
        elif any(each is not None for each in scores[pk]):
            rows.append(Row(0, pk, None, None, False, False, points, scores[pk]))
    best_first = sorted(rows, key=lambda row: -row.points)
    return [row._replace(rank=rank) for rank, row in ranked(best_first, attrgetter("points"))]


def winners(table: list[Row]) -> list[Row]:
    """Of a tournament that is over. Nobody wins with no points."""
    return [row for row in table if row.rank == 1 and row.points]


def name_shown_for(game: Game) -> str | None:
    """What its player goes by in its tournament, or else their own name. None for a former player."""
    if not game.player.is_active:
        return None
    if game.deal.private and (entrant := Entrant.objects.filter(appearances=game.pk).first()):
        return entrant.name or None
    names = names_on(game.deal)
    return shown_name(game.player.username) if names is None else names.get(game.player_id)


def _points_by_game(tournament: Tournament) -> dict[str, float]:
    placed = defaultdict[str, dict[str, int]](dict)
    stored = Result.objects.filter(challenge__round__tournament=tournament, place__isnull=False)
    for code, game, place in stored.values_list("challenge", "game_key", "place"):
        placed[code][game] = place or 0
    gained: dict[str, float] = {}
    for places in placed.values():
        points = points_by_place(places.values())
        gained |= {game: points[place] for game, place in places.items()}
    return gained
