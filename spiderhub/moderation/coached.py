"""Compares ranked games with the coach, one at a time, in a process that gives way to everything else."""

from datetime import timedelta

from django.utils import timezone

from spiderhub.core.database import release_connection
from spiderhub.core.process_pools import ProcessPool
from spiderhub.core.sweeps import Sweep
from spiderhub.moderation import coach_lines, lines
from spiderhub.moderation.flags import raise_flags
from spiderhub.moderation.models import Flag, Screening, Sign
from spiderhub.play import logs

CLAIM_LASTS = timedelta(minutes=30)
"""After this, a game whose worker has gone is taken up by another."""

POOL = ProcessPool("screening", processes=1, niceness=19)


def compare_next() -> bool:
    """Compare one game, and say whether there was one."""
    now = timezone.now()
    due = Screening.objects.filter(coach_due_at__lte=now)
    if not (first := due.select_related("game__deal").order_by("coach_due_at").first()):
        return False
    game = first.game
    if due.filter(pk=game.pk).update(coach_due_at=now + CLAIM_LASTS):
        if isinstance(log := logs.read_many([game])[game.pk], logs.Log):
            release_connection()
            line = list(lines.standing(log.actions).values())
            if evidence := POOL.run(coach_lines.coach_followed, game.deal.cards, line):
                raise_flags([Flag(game=game, sign=Sign.COACH, evidence=f"{evidence} Hints counted: {game.hints}.")])
        Screening.objects.filter(pk=game.pk).update(coach_due_at=None)
    return True


sweep = Sweep("coached", compare_next, seconds=30, rest=0.25, bulk=False)
