"""Boards are derived from games by `updates`, and laid out so that reading one costs the same at any size."""

from enum import IntFlag

from django.conf import settings
from django.db import models

from spiderhub.play.models import Game


class Mark(IntFlag):
    """What a filter can leave out."""

    GUEST = 1
    UNDO = 2
    HINTS = 4


class Entry(models.Model):
    """A player's place on a deal's board or a period's. Entries stand in the order of `ORDER`, best first."""

    ORDER = ("band", "sort", "at", "player_id")

    board = models.CharField(max_length=32)
    # Only `storage` may take entries away, since the tallies must follow.
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True, related_name="entry")
    band = models.IntegerField(help_text="A coarse step of the order, which `Tally` counts by.")
    sort = models.BigIntegerField()
    at = models.DateTimeField()
    marks = models.PositiveSmallIntegerField()
    points = models.IntegerField()
    played = models.IntegerField()
    wins = models.IntegerField()
    screening_due = models.BooleanField(default=False, help_text="Its game has yet to be screened.")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint("player", "board", name="one_entry_each")]
        indexes = [
            models.Index(fields=["board", "band", "sort", "at", "player", "marks"], name="entry_order"),
            models.Index(fields=["board", "at"], condition=models.Q(game__isnull=False), name="entry_latest"),
            models.Index(fields=["id"], condition=models.Q(screening_due=True), name="entry_screening_due"),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} on {self.board}"


class Tally(models.Model):
    """How many entries a band holds. A rank is a sum over bands, and a count within just one."""

    pk = models.CompositePrimaryKey("board", "band", "marks")
    board = models.CharField(max_length=32)
    band = models.IntegerField()
    marks = models.PositiveSmallIntegerField()
    count = models.IntegerField()

    def __str__(self) -> str:
        return f"band {self.band} of {self.board}"
