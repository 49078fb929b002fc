"""Reports of a name or a result. Anyone may make one, and it changes nothing until an operator acts."""

from typing import NamedTuple

from django.db import transaction

from spiderhub.accounts.models import Player
from spiderhub.core import limits, locks
from spiderhub.core.errors import Refused
from spiderhub.moderation.models import Report
from spiderhub.play.models import Game


class Subject(NamedTuple):
    """What a report is about, by the names of its fields."""

    name: str
    player_id: int | None = None
    game_id: str | None = None
    club_id: str | None = None
    tournament_id: str | None = None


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


def about_player(player: Player, game: Game | None = None) -> Subject:
    return Subject(player.username, player.pk, game_id=game.pk if game else None)


@transaction.atomic
def make(reporter: Player | None, subject: Subject, reason: str) -> None:
    """Saying the same thing again, while the first report still waits, stores nothing more."""
    limits.REPORTS.spend()
    if not lock(subject, reporter):
        raise Refused("not_found")
    by = Player.objects.filter(pk=reporter.pk, leaving=False).first() if reporter else None
    said = {**subject._asdict(), "reason": reason.strip(), "reporter": by}
    if not Report.objects.filter(**said, closed=False).exists():
        Report.objects.create(**said)


def lock(subject: Subject, reporter: Player | None = None) -> bool:
    """Lock what a report would refer to, and say whether its subject is still there."""
    locks.players(filter(None, [subject.player_id, reporter.pk if reporter else None]))
    return bool(
        (not subject.player_id or Player.objects.filter(pk=subject.player_id, leaving=False).exists())
        and (not subject.club_id or locks.clubs([subject.club_id]))
        and (not subject.tournament_id or locks.tournaments([subject.tournament_id]))
    )
