"""Tallies are derived from games by `updates`. A pair is stored once, and told from its `first` player's side."""

from datetime import UTC, datetime

from django.conf import settings
from django.db import models
from django.db.models import F, OuterRef, Q

from spiderhub.challenges.models import Challenge
from spiderhub.core.head_to_head import Result
from spiderhub.core.ids import ID_LENGTH
from spiderhub.deals.models import Deal

NEVER = datetime(1970, 1, 1, tzinfo=UTC)
"""When a pair who have not met last did. Lists are paged by that time, so it cannot be null."""


class RivalryQuerySet(models.QuerySet["Rivalry"]):
    def of(self, player: int | OuterRef) -> "RivalryQuerySet":
        return self.filter(Q(first=player) | Q(second=player))

    def between(self, one: int, other: int) -> "RivalryQuerySet":
        return self.filter(first=min(one, other), second=max(one, other))


class Rivalry(models.Model):
    """Two friends' tally. It lasts as long as their friendship, and its lock covers their meetings."""

    first = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    won = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    streak = models.IntegerField(default=0, help_text="The latest wins in a row, or below 0 the losses.")
    met_at = models.DateTimeField(default=NEVER)
    due = models.BooleanField(default=True, help_text="What they played before it was made has yet to be counted.")

    objects = RivalryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "rivalries"
        constraints = [
            models.UniqueConstraint("first", "second", name="one_rivalry_each"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="rivalry_in_order"),
        ]
        indexes = [models.Index(fields=["id"], condition=Q(due=True), name="rivalry_due")]

    def __str__(self) -> str:
        return f"players {self.first_id} and {self.second_id}"


class Meeting(models.Model):
    """A deal that counts in a tally. Its counts are the games', or those that a closed challenge stored."""

    LATEST_FIRST = ("-at", "-deal_id")

    pk = models.CompositePrimaryKey("rivalry", "deal")
    rivalry = models.ForeignKey(Rivalry, models.CASCADE, related_name="meetings", db_index=False)
    # Neither a deal that has been played nor a challenge is ever deleted, so these need no index.
    deal = models.ForeignKey(Deal, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False)
    challenge = models.ForeignKey(
        Challenge, models.DO_NOTHING, null=True, blank=True, related_name="+", db_index=False, db_constraint=False
    )
    at = models.DateTimeField(help_text="When the later game ended.")
    result = models.SmallIntegerField(choices=Result)
    first_game = models.CharField(max_length=ID_LENGTH)
    first_runs = models.PositiveSmallIntegerField()
    first_turned = models.PositiveSmallIntegerField()
    first_moves = models.PositiveSmallIntegerField()
    second_game = models.CharField(max_length=ID_LENGTH)
    second_runs = models.PositiveSmallIntegerField()
    second_turned = models.PositiveSmallIntegerField()
    second_moves = models.PositiveSmallIntegerField()

    class Meta:
        indexes = [models.Index(fields=["rivalry", "at", "deal", "result"], name="meeting_order")]

    def __str__(self) -> str:
        return f"meeting on {self.deal_id}"


class Recount(models.Model):
    """A player's meetings on a deal may have changed. These rows are a queue.

    They have no foreign key and nothing unique, so that adding one never waits for a lock.
    """

    player_id = models.BigIntegerField(db_index=True)
    deal_id = models.CharField(max_length=ID_LENGTH)
    guest_id = models.BigIntegerField(
        null=True, blank=True, help_text="It waits until this guest has been merged into the player."
    )

    def __str__(self) -> str:
        return f"recount of {self.deal_id} for player {self.player_id}"


def rivals_topic(player_id: int) -> str:
    """The pub/sub topic of a player's tallies, and of the games that their friends finish."""
    return f"rivals:{player_id}"
