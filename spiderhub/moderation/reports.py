"""Reports of a name or a result. Anyone may make one, and it changes nothing until an operator acts."""

from django.db import transaction

from spiderhub.accounts.models import Player
from spiderhub.core import limits, locks
from spiderhub.core.errors import Refused
from spiderhub.core.fair_queue import Asker
from spiderhub.moderation.models import Report
from spiderhub.play.models import Game


def player_named(name: str) -> Player | None:
    """A house bot has no name to change and no result to strike."""
    try:
        player = Player.objects.get_by_natural_key(name)
    except Player.DoesNotExist:
        return None
    return None if player.leaving or player.house_level else player


def result_of(game_id: str) -> Game:
    game = Game.objects.by_id(game_id)
    if not game.ranked or game.player.house_level:
        raise Refused("not_found")
    return game


@transaction.atomic
def make(asker: Asker, reporter: Player | None, player: Player, reason: str, game: Game | None, page: str = "") -> None:
    """Saying the same thing again, while the first report still waits, stores nothing more."""
    limits.REPORTS.spend(asker)
    ids = locks.players([player.pk, *([reporter.pk] if reporter else [])])
    staying = Player.objects.filter(leaving=False).in_bulk(ids)
    if player.pk not in staying:
        raise Refused("not_found")
    said = {"player": player, "name": player.username, "game": game, "page": page, "reason": reason.strip()}
    by = staying.get(reporter.pk) if reporter else None
    if not Report.objects.filter(**said, reporter=by, closed=False).exists():
        Report.objects.create(**said, reporter=by)
