from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from spiderhub.clubs.models import Club
from spiderhub.play.models import Game
from spiderhub.tournaments.models import Tournament

LONGEST_REASON = 500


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
    claimed_at = models.DateTimeField(null=True, blank=True, help_text="When a worker began that comparison.")

    class Meta:
        indexes = [
            models.Index(fields=["due"], condition=Q(due=True), name="screening_due"),
            models.Index(fields=["opening", "opened_at"], name="screening_opening"),
            models.Index(fields=["coach_due_at"], condition=Q(coach_due_at__isnull=False), name="screening_coach_due"),
        ]

    def __str__(self) -> str:
        return f"screening of {self.game_id}"


class Report(models.Model):
    """Someone's word, or the name check's, against a name or a result.

    With a club or a tournament, it is about what the player goes by there, or with no player about its own name.
    """

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+")
    name = models.TextField(help_text="As it was shown.")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, blank=True, related_name="+")
    reason = models.TextField(blank=True)
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    automatic = models.BooleanField(default=False, help_text="Made by the name check.")
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    closed = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["id"], condition=Q(closed=False), name="report_queue")]

    def __str__(self) -> str:
        return f"report {self.pk}"


class NameScan(models.Model):
    """How far the stored names have been checked against one version of the lists."""

    version = models.CharField(primary_key=True, max_length=16)
    reached = models.JSONField(default=dict, help_text="The last key that was checked, by model.")

    def __str__(self) -> str:
        return self.version


class DayFigures(models.Model):
    """How much happened on a day that is over. It is counted once, so deleting a player does not change it."""

    day = models.DateField(primary_key=True)
    players = models.PositiveIntegerField(help_text="Those who started a game.")
    new_players = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    ranked = models.PositiveIntegerField()
    reports = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.day.isoformat()
