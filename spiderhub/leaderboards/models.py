"""Boards are derived from games by `updates`, and laid out so that reading one costs the same at any size."""

from enum import IntFlag

from django.conf import settings
from django.db import models

from spiderhub.deals.models import Deal
from spiderhub.play.models import Game


class Mark(IntFlag):
    """What a filter can leave out."""

    GUEST = 1
    PEEK = 2
    HINT = 4
    SLIP = 8
    """Undos, none of which was a peek."""

    UNDO = PEEK | SLIP
    NOT_STRICT = PEEK | HINT


STRICT_MARKS = models.Q(
    models.Func("marks", template=f"(%(expressions)s & {Mark.NOT_STRICT}) = 0", output_field=models.BooleanField())
)
"""With no parameter, so that SQLite can match a query to the partial index."""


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
            models.Index(
                fields=["board", "band", "sort", "at", "player", "marks"], condition=STRICT_MARKS, name="entry_strict"
            ),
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


class Yardsticks(models.Model):
    """How the house bots did on a daily. A row with no results is a job's lease to play it."""

    deal = models.OneToOneField(Deal, models.CASCADE, primary_key=True, related_name="+")
    claimed_at = models.DateTimeField(null=True, blank=True)
    results = models.JSONField(null=True, blank=True, help_text="Each bot's level, runs, cards turned and moves.")

    class Meta:
        verbose_name_plural = "yardsticks"

    def __str__(self) -> str:
        return f"yardsticks of {self.deal_id}"
