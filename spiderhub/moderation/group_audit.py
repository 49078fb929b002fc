"""The audit's checks of clubs' stored seasons and tournaments' totals. Each gives a line for every difference."""

from collections import defaultdict
from collections.abc import Iterator

from spiderhub.accounts.models import Player
from spiderhub.challenges.models import Result
from spiderhub.clubs.models import Season
from spiderhub.leaderboards import scoring
from spiderhub.play.models import Game
from spiderhub.tournaments.models import Tournament
from spiderhub.tournaments.tables import table_of


def check_season(season: Season) -> Iterator[str]:
    """A merge can bring a player games that were never in the season, so a day that is absent is no difference."""
    earned = _points_of_games(season)
    # Partway through a merge or a deletion, a row and its games may have different players.
    moving = {each for pair in Player.objects.filter(leaving=True).values_list("pk", "heir") for each in pair}
    for result in season.results.order_by("pk"):
        if result.points != (total := season.total(result.earned)):
            yield f"row {result.pk} has {result.points} points, but its days give {total}"
        if result.player_id and result.player_id not in moving:
            for day, points in result.days.items():
                if points not in earned[result.player_id, day]:
                    yield f"row {result.pk} has {points} points on {day}, which no game gives"


def _points_of_games(season: Season) -> defaultdict[tuple[int, str], set[int]]:
    """By player and ISO date. A game that counted may since have been made practice by a merge."""
    dailies = {"deal__suits": season.suits, "deal__day__range": (season.first_day, season.last_day)}
    games = Game.objects.filter(player__in=season.results.values("player"), struck=False, **dailies)
    earned = defaultdict[tuple[int, str], set[int]](set)
    for game in games.exclude(ended_at=None).with_deal().iterator(500):
        if game.strict or not season.strict:
            earned[game.player_id, str(game.deal.day)].add(scoring.points(game))
    return earned


def check_tournament(tournament: Tournament) -> Iterator[str]:
    """However they tie, n placed games share n(n + 1) / 2 points."""
    played = list(tournament.rounds.order_by("number"))
    if [each.number for each in played] != list(range(1, tournament.started + 1)):
        yield f"it has started {tournament.started} rounds, but those stored differ"
        return
    table = table_of(tournament)
    for each in played[: tournament.started - tournament.playing]:
        placed = Result.objects.filter(challenge=each.challenge_id).exclude(place=None).count()
        given, due = sum(row.rounds[each.number - 1] or 0 for row in table), placed * (placed + 1) // 2
        if given != due:
            yield f"round {each.number} gives {given:g} points in all, but its results give {due}"
