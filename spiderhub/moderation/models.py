from django.db import models
from django.utils import timezone

from spiderhub.play.models import Game


class Sign(models.TextChoices):
    PACE = "pace", "Inhuman pace"
    SOLVER_LINE = "solver_line", "The solver's own line"


class Flag(models.Model):
    """A sign of a program at play. It is for an operator to judge, and changes nothing by itself."""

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
