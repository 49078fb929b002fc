from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from spiderhub.challenges.models import Challenge, new_code
from spiderhub.clubs.models import Club
from spiderhub.core.errors import Refused
from spiderhub.core.ids import ID_LENGTH, is_id
from spiderhub.core.links import socket_path

MAX_PLAYERS = 200
MAX_ROUNDS = 10
MAX_MINUTES = 120
HOST_GONE_AFTER = timedelta(minutes=2)
HOST_IDLE_AFTER = timedelta(minutes=15)
"""Between rounds. A page that was left open says that its host is here, long after they have walked away."""


def tournament_topic(code: str) -> str:
    return f"tournament:{code}"


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def by_code(self, code: str) -> "Tournament":
        """Codes are read out and typed, so their case does not matter."""
        if not (is_id(code) and (found := self.filter(pk=code.lower()).select_related("current").first())):
            raise Refused("not_found")
        return found


class Tournament(models.Model):
    """Its lock covers its entrants and rounds."""

    code = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_code, editable=False)
    title = models.TextField()
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    host_seen_at = models.DateTimeField(default=timezone.now)
    club = models.ForeignKey(Club, models.SET_NULL, null=True, blank=True, related_name="tournaments")
    suits = models.PositiveSmallIntegerField()
    length = models.PositiveSmallIntegerField(help_text="In rounds.")
    minutes = models.FloatField(help_text="Each round's time limit.")
    strict = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, blank=True, help_text="With this, its rounds start by themselves.")
    started = models.PositiveSmallIntegerField(default=0, help_text="How many rounds have.")
    current = models.ForeignKey(
        Challenge, models.PROTECT, null=True, blank=True, related_name="+", help_text="The latest round."
    )
    playing = models.BooleanField(default=False, help_text="The latest round's finish has yet to be taken in.")
    next_at = models.DateTimeField(null=True, blank=True, help_text="When the next round starts by itself.")
    lapses_at = models.DateTimeField(help_text="When it ends, if no round has been started by then.")
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["lapses_at"], condition=Q(ended_at=None), name="tournament_open")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("tournaments:detail", args=[self.code])

    @property
    def socket_path(self) -> str:
        return socket_path("tournament", self.code)

    @property
    def topic(self) -> str:
        return tournament_topic(self.code)

    @property
    def over(self) -> bool:
        return self.ended_at is not None

    @property
    def has_a_round_to_come(self) -> bool:
        return not self.over and self.started < self.length

    @property
    def anyone_may_start(self) -> bool:
        """With neither a host nor a clock to start the next round, any of its players may."""
        now, finished_at = timezone.now(), self.current.finished_at if self.current else None
        away = self.host_id is None or self.host_seen_at < now - HOST_GONE_AFTER
        idle = finished_at is not None and finished_at < now - HOST_IDLE_AFTER
        return (away or idle) and self.has_a_round_to_come and not self.playing and self.next_at is None


class Entrant(models.Model):
    """A row of the table. It outlives its player, so that nobody else's rank moves."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="entrants"
    )
    name = models.TextField(blank=True, help_text="What they go by here.")
    active = models.BooleanField(default=True, help_text="They get a seat in the next round.")
    removed = models.BooleanField(default=False, help_text="By the host. They cannot join again.")

    class Meta:
        constraints = [models.UniqueConstraint("tournament", "player", condition=Q(active=True), name="entered_once")]

    def __str__(self) -> str:
        return self.name or "a former player"


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    challenge = models.OneToOneField(Challenge, models.PROTECT, related_name="round")

    class Meta:
        constraints = [models.UniqueConstraint("tournament", "number", name="one_round_each")]

    def __str__(self) -> str:
        return f"round {self.number} of {self.tournament_id}"


class Appearance(models.Model):
    """Which game an entrant had in a round. Its result is theirs, whoever comes to own the game."""

    game = models.CharField(primary_key=True, max_length=ID_LENGTH, help_text="An id, which stays if it is deleted.")
    round = models.ForeignKey(Round, models.CASCADE, related_name="appearances")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="appearances")

    def __str__(self) -> str:
        return f"game {self.game}"
