"""Who won a match, decided once as its challenge finishes, and how the challenge tells it."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from spiderhub.challenges import finishing, results
from spiderhub.challenges.kinds import Details
from spiderhub.challenges.models import Challenge, Kind
from spiderhub.challenges.results import Row
from spiderhub.core import locks
from spiderhub.core.head_to_head import Result
from spiderhub.matches import ratings
from spiderhub.matches.models import Match, Side, Unrated
from spiderhub.play import ending
from spiderhub.play.models import Game
from spiderhub.realtime.pubsub import pubsub

BATCH = 20
SCORES = {Result.WON: 1.0, Result.DRAWN: 0.5, Result.LOST: 0.0}
RESULTS = {score: result.word for result, score in SCORES.items()}

_UNSEEN = {"shown": False, "seq": 0, "player__house_level": None}
"""A person's game whose cards they have not been sent."""


def decide(challenge: Challenge, rows: list[Row]) -> None:
    match = Match.objects.get(pk=challenge.pk)
    match.waiting, match.asked_from = False, ""
    match.unrated = _why_void(challenge, rows) or match.unrated
    match.save()
    if match.void:
        return
    sides = list(match.sides.all())
    rows = in_order_of(sides, rows)
    for side, own, rival in zip(sides, rows, reversed(rows), strict=True):
        side.score, side.struck = score_of(own.place, rival.place), own.struck
        side.due = match.rated and side.rating_id is not None
        side.save(update_fields=["score", "struck", "due"])
    pubsub.wake_job("ratings")


def in_order_of(sides: list[Side], rows: list[Row]) -> list[Row]:
    """The two rows, each in the place of its side."""
    return rows if (rows[0].game_id or rows[0].game_key) == sides[0].game else rows[::-1]


def score_of(place: int | None, rivals_place: int | None) -> float:
    return SCORES[Result.by_place(place, rivals_place)]


def _why_void(challenge: Challenge, rows: list[Row]) -> Unrated | None:
    if challenge.starts_at is None:
        return Unrated.CANCELLED
    # A seat has no row if its player was deleted before arriving, or was merged into their own rival.
    if len(rows) < 2 or results.games_of(challenge).filter(**_UNSEEN).exists():
        return Unrated.ABSENT
    if any(row.level and not row.seq for row in rows):
        return Unrated.NO_BOT
    return None if any(row.place for row in rows) else Unrated.NO_MOVES


def void_for_the_absent() -> bool:
    """End the games of players who have not come for their cards, and say whether more may be waiting.

    Otherwise they could watch their rival's progress, and come only once it was poor.
    """
    unseen = Game.objects.unfinished().filter(**_UNSEEN, ranked=True, deal=OuterRef("deal"))
    started = Challenge.objects.open().filter(kind=Kind.MATCH, starts_at__lte=timezone.now() - finishing.ABSENT_AFTER)
    found = list(started.filter(Exists(unseen))[:BATCH])
    for challenge in found:
        with transaction.atomic():
            in_play = results.games_of(challenge).unfinished().values_list("pk", flat=True)
            held = Game.objects.filter(pk__in=locks.games(in_play), ended_at=None, **_UNSEEN)
            if held.update(expires_at=timezone.now()):
                ending.expire(held)
                finishing.lock(challenge)
                Match.objects.filter(pk=challenge.pk).update(unrated=Unrated.ABSENT)
    return len(found) == BATCH


def describe(challenge: Challenge) -> Details:
    of_match = Side.objects.filter(match=challenge.pk).select_related("match")
    sides = list(of_match)
    if any(side.due for side in sides):
        ratings.catch_up(of_match)
        sides = list(of_match.all())
    match = sides[0].match
    terms = {"rated": match.rated, "unrated": match.unrated or None, "void": match.void}
    return Details(terms, {side.player_id: _entry(side) for side in sides if side.player_id})


def _entry(side: Side) -> dict[str, Any]:
    entry: dict[str, Any] = {"rating_before": side.skill.points, "provisional": side.skill_after.provisional}
    if side.score is not None:
        entry["result"] = RESULTS[side.score]
        if side.match.rated:
            entry |= {"rating": side.skill_after.points, "rating_change": side.change}
    return entry
