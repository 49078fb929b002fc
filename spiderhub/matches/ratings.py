"""Writing ratings, with their boards following.

The transaction that decides a match cannot lock its players, who come first in the order of locks. So it marks each
side `due`, and a job, or the next reader, moves that side's rating and clears the mark in one transaction.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from spiderhub.accounts.models import Player
from spiderhub.core import locks
from spiderhub.matches.models import Listing, Rating, RatingTally, Side
from spiderhub.realtime.pubsub import pubsub

BATCH = 20

_Key = tuple[int, str, int]


def ratings_topic(suits: int) -> str:
    return f"ratings:{suits}"


def listing_for(rating: Rating, player: Player) -> str:
    if rating.skill.provisional or not player.is_active:
        return ""
    return Listing.BOTS if player.is_bot else Listing.PEOPLE


def catch_up(sides: QuerySet[Side]) -> bool:
    """Move the ratings that any of these sides are due to move, and say whether there were any."""
    owners = set(sides.filter(due=True).values_list("rating__player", flat=True)[:BATCH])
    for player_id in owners:
        with transaction.atomic():
            locks.players([player_id])
            take_in_results(player_id)
    return bool(owners)


def take_in_results(player_id: int) -> bool:
    """Count the player's decided matches in the order that they finished, and say whether any was due.

    The caller has locked the player, and takes no lock after this.
    """
    due = list(Side.objects.filter(due=True, rating__player=player_id).order_by("match__challenge__finished_at"))
    ratings = Rating.objects.select_related("player").in_bulk({side.rating_id for side in due})
    for side in due:
        rating, rival = ratings[side.rating_id], Side.objects.exclude(pk=side.pk).get(match=side.match_id)
        before, after = rating.skill, rating.skill.after(rival.skill, side.score or 0)
        rating.mu, rating.sigma, rating.matches = after.mu, after.sigma, rating.matches + 1
        Side.objects.filter(pk=side.pk).update(
            due=False, number=rating.matches, mu_before=before.mu, mu_after=after.mu, sigma_after=after.sigma
        )
    save(ratings.values())
    return bool(due)


def save(ratings: Iterable[Rating]) -> None:
    """Store these, each in the place on its board that it now has. Their players are locked."""
    changes = Counter[_Key]()
    for rating in ratings:
        changes[_key(rating)] -= 1
        rating.points, rating.listing = rating.skill.points, listing_for(rating, rating.player)
        changes[_key(rating)] += 1
        rating.save()
    _retally(changes)


def remove(ratings: Iterable[Rating]) -> None:
    changes = Counter[_Key]()
    for rating in ratings:
        changes[_key(rating)] -= 1
        rating.delete()
    _retally(changes)


def _key(rating: Rating) -> _Key:
    return rating.suits, rating.listing, rating.points


def _retally(changes: Counter[_Key]) -> None:
    for (suits, listing, points), change in sorted(changes.items()):
        if listing and change:
            key = {"suits": suits, "listing": listing, "points": points}
            RatingTally.objects.bulk_create([RatingTally(**key)], ignore_conflicts=True)
            RatingTally.objects.filter(**key).update(count=F("count") + change)
            pubsub.publish_on_commit(ratings_topic(suits))


@receiver(post_save, sender=Player)
def _player_saved(instance: Player, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    """A ban takes a player off the boards, and lifting it puts them back."""
    if update_fields and "is_active" in update_fields:
        save(instance.ratings.all())


def rate_next() -> bool:
    return catch_up(Side.objects.all())
