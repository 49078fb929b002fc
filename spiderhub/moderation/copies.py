"""Finds a ranked game that repeats what an earlier game, with more hints or peeks, had found on its deal.

Games are matched by a digest of their opening, so only those that begin alike are ever compared.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import F, Q
from django.dispatch import receiver
from django.utils import timezone

from spiderhub.moderation import lines
from spiderhub.moderation.flags import raise_flags
from spiderhub.moderation.lines import FEWEST_MOVES
from spiderhub.moderation.models import Flag, Screening, Sign
from spiderhub.play import ending, logs
from spiderhub.play.models import Game

BATCH = 12
MOST_COPIES = 10
ACTIONS_PER_HINT = 5
"""With more hints than one in so many actions, a game may follow the coach openly, and so be like others that do.

Only one that began before hints were limited can have so many. Three hints excuse nothing.
"""

_SUSPECT = Q(ranked=True, player__is_bot=False, seq__gte=F("hints") * ACTIONS_PER_HINT)


class Opening(NamedTuple):
    digest: str
    made_at: datetime


@receiver(ending.games_ended)
def _enqueue(game_ids: Sequence[str], **kwargs: Any) -> None:
    """Practice is never flagged, but while its deal can still be played ranked, it can be copied."""
    long_enough = Game.objects.filter(pk__in=game_ids, seq__gte=FEWEST_MOVES, player__house_level=None)
    wanted = long_enough.filter(Q(ranked=True) | Q(deal__closed_at=None, deal__casual=False))
    if ids := list(wanted.values_list("pk", flat=True)):
        Screening.objects.bulk_create([Screening(game_id=game_id) for game_id in ids], ignore_conflicts=True)


def match_next() -> bool:
    """Match a batch of ended games, and say whether there was one. It is safe for two processes to do one."""
    games = list(Game.objects.filter(screening__due=True)[:BATCH])
    read = logs.read_many(games)
    for game in games:
        row, coach_due_at = Screening.objects.filter(pk=game.pk), None
        if isinstance(log := read[game.pk], logs.Log) and (opening := _opening(game, log)):
            # It is stored before the search, so that of two games that are matched at once, one finds the other.
            row.update(opening=opening.digest, opened_at=opening.made_at)
            suspect = Game.objects.filter(_SUSPECT, pk=game.pk).exists()
            raise_flags(list(_flags(game, opening, suspect)))
            coach_due_at = timezone.now() if suspect else None
        row.filter(due=True).update(due=False, coach_due_at=coach_due_at)
    return bool(games)


def _opening(game: Game, log: logs.Log) -> Opening | None:
    """None if too little of the game was left standing."""
    first = dict(islice(lines.standing(log.actions).items(), FEWEST_MOVES))
    if len(first) < FEWEST_MOVES:
        return None
    text = " ".join([game.deal_id, *map(logs.row_text, first.values())])
    made_at = (game.started_at or game.created_at) + timedelta(milliseconds=log.times_ms[max(first)])
    return Opening(sha256(text.encode()).hexdigest()[:16], made_at)


def _flags(game: Game, opening: Opening, suspect: bool) -> Iterator[Flag]:
    """For the game as a copy, and for any copies of it that ended sooner, as when two windows are played in step."""
    alike = Game.objects.filter(screening__opening=opening.digest).order_by("screening__opened_at")
    peeks, opened_at = game.peeks, opening.made_at
    if suspect:
        helped_more = Q(hints__gt=game.hints) | Q(peeks__gt=peeks)
        if source := alike.filter(helped_more, screening__opened_at__lt=opened_at).first():
            yield from _flag(game, source)
    if game.hints or peeks:
        helped_less = Q(hints__lt=game.hints) | Q(peeks__lt=peeks)
        later = alike.filter(_SUSPECT, helped_less, screening__opened_at__gt=opened_at).exclude(flags__sign=Sign.COPY)
        for copy in later[:MOST_COPIES]:
            yield from _flag(copy, game)


def _flag(copy: Game, source: Game) -> Iterator[Flag]:
    read = [log for log in logs.read_many([copy, source]).values() if isinstance(log, logs.Log)]
    if len(read) == 2:
        own, theirs = (list(lines.standing(log.actions).values()) for log in read)
        if (same := lines.in_common(own, theirs)) >= copy.hints * ACTIONS_PER_HINT:
            evidence = (
                f"Its first {same} of {len(own)} actions repeat the earlier game {source.pk}."
                f" Hints: {copy.hints} against {source.hints}. Peeks: {copy.peeks} against {source.peeks}."
            )
            yield Flag(game=copy, sign=Sign.COPY, evidence=evidence)
