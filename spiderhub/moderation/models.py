from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from spiderhub.play.models import Game

LONGEST_REASON = 500
LONGEST_PAGE = 200


class Sign(models.TextChoices):
    PACE = "pace", "Inhuman pace"
    SOLVER_LINE = "solver_line", "The solver's own line"
    COPY = "copy", "Repeats an earlier game"
    COACH = "coach", "Follows the coach"
    FED_RATING = "fed_rating", "A rating fed by one loser"


class Flag(models.Model):
    """A sign of unfair play. It is for an operator to judge, and changes nothing by itself."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="flags", db_index=False)
    sign = models.CharField(max_length=16, choices=Sign)
    evidence = models.TextField()
    raised_at = models.DateTimeField(default=timezone.now)
    dismissed = models.BooleanField(default=False)

    class Meta:
        app_label = "operations"
        constraints = [models.UniqueConstraint("game", "sign", name="one_flag_each")]

    def __str__(self) -> str:
        return f"{self.get_sign_display()} in game {self.game_id}"


class Screening(models.Model):
    """An ended game that is long enough to compare with other games and with the coach. These rows are both queues."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    due = models.BooleanField(default=True, help_text="It has yet to be compared with other games.")
    opening = models.CharField(max_length=16, blank=True, help_text="A digest of its deal and first actions.")
    opened_at = models.DateTimeField(null=True, blank=True, help_text="When the last of those was made.")
    coach_due_at = models.DateTimeField(null=True, blank=True, help_text="Until it has been compared with the coach.")

    class Meta:
        indexes = [
            models.Index(fields=["due"], condition=Q(due=True), name="screening_due"),
            models.Index(fields=["opening", "opened_at"], name="screening_opening"),
            models.Index(fields=["coach_due_at"], condition=Q(coach_due_at__isnull=False), name="screening_coach_due"),
        ]

    def __str__(self) -> str:
        return f"screening of {self.game_id}"


class Report(models.Model):
    """Someone's word, or the name check's, against a player's name or one of their results."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.TextField(help_text="The player's, when it was made.")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    page = models.CharField(max_length=LONGEST_PAGE, blank=True, help_text="Where a name other than theirs is shown.")
    reason = models.TextField(blank=True)
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    automatic = models.BooleanField(default=False, help_text="Made by the name check.")
    made_at = models.DateTimeField(default=timezone.now)
    closed = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["id"], condition=Q(closed=False), name="report_queue")]

    def __str__(self) -> str:
        return f"report {self.pk}"


class NameScan(models.Model):
    """How far the stored names have been checked against one version of the lists."""

    version = models.CharField(primary_key=True, max_length=16)
    last_player = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return self.version
