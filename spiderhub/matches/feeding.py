"""Finds ratings that are fed by one rival who keeps losing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import timedelta

from django.utils import timezone

from spiderhub.matches.models import Side
from spiderhub.play.models import Game

LATELY = timedelta(days=30)
FEWEST_WINS = 5
ONE_SIDED = 0.8
"""The least share of their meetings. Two regulars on a quiet site meet often too, but both win some."""


def fed_ratings(games: Iterable[Game]) -> Iterator[tuple[Game, str]]:
    """Those of these games that were played against the rival who has given most of a rating's wins, with evidence."""
    by_id = {game.pk: game for game in games if game.deal.private}
    deals = [game.deal_id for game in by_id.values()]
    for side in Side.objects.filter(match__challenge__deal__in=deals, game__in=by_id, match__unrated=""):
        if side.rating_id and side.score in (None, 1) and (evidence := _evidence(side)):
            yield by_id[side.game], evidence


def _evidence(side: Side) -> str | None:
    own = Side.objects.filter(rating=side.rating_id, match__challenge__starts_at__gt=timezone.now() - LATELY)
    rivals = Side.objects.filter(match__in=own.filter(match__unrated="").values("match"), player__house_level=None)
    meetings = list(rivals.exclude(pk__in=own.values("pk")).values_list("match", "player", "score"))
    loser = next((player for match, player, _ in meetings if match == side.match_id), None)
    wins = Counter(player for _, player, score in meetings if score == 0)
    met = sum(player == loser and score is not None for _, player, score in meetings)
    if loser is None or wins[loser] < max(FEWEST_WINS, ONE_SIDED * met) or 2 * wins[loser] < wins.total():
        return None
    return (
        f"{wins[loser]} of their {wins.total()} rated wins over people in {LATELY.days} days were against"
        f" player {loser}, whom they met {met} times."
    )
