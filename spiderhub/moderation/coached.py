"""Compares ranked games with the coach, one at a time, in a low-priority process."""

from datetime import timedelta

from django.utils import timezone

from spiderhub.core import leases, process_pools
from spiderhub.moderation import coach_lines, lines
from spiderhub.moderation.flags import raise_flags
from spiderhub.moderation.models import Flag, Screening, Sign
from spiderhub.play import logs

CLAIM_LASTS = timedelta(minutes=30)
"""After this, a game's lease lapses, and it is taken up again."""


def compare_next() -> bool:
    """Compare one game, and say whether there was one."""
    due = Screening.objects.filter(coach_due_at__lte=timezone.now()).select_related("game__deal")
    if not (first := leases.take(due.order_by("coach_due_at"), CLAIM_LASTS)):
        return False
    game = first.game
    if isinstance(log := logs.read_many([game])[game.pk], logs.Log):
        line = list(lines.standing(log.actions).values())
        if evidence := process_pools.JOBS.run(coach_lines.coach_followed, game.deal.cards, line):
            raise_flags([Flag(game=game, sign=Sign.COACH, evidence=f"{evidence} Hints counted: {game.hints}.")])
    Screening.objects.filter(pk=game.pk).update(coach_due_at=None)
    return True
