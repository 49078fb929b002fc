from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from spiderhub.core.errors import Refused
from spiderhub.core.ids import ID_LENGTH, is_id, random_text
from spiderhub.core.links import socket_path
from spiderhub.deals.models import Deal

CODE_LENGTH = 12
PRESENT_FOR = timedelta(seconds=30)


def new_code() -> str:
    return random_text(CODE_LENGTH)


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def open(self) -> "ChallengeQuerySet":
        return self.filter(closes_at__gt=timezone.now())

    def by_code(self, code: str) -> "Challenge":
        """Codes are read out and typed, so their case does not matter."""
        if not (is_id(code) and (found := self.select_related("deal", "host").filter(pk=code.lower()).first())):
            raise Refused("not_found")
        return found


class Challenge(models.Model):
    """A deal, a link, a number of seats and a deadline. A player's entry is their ranked game on the deal."""

    code = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_code, editable=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="challenges")
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    friendly = models.BooleanField(help_text="Anyone may have seen these cards.")
    race = models.BooleanField(default=False)
    seats = models.PositiveSmallIntegerField(help_text="Taken and free. Giving up the free seats lowers it.")
    seats_offered = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, blank=True, help_text="A race's start signal.")
    closes_at = models.DateTimeField(help_text="The deadline, brought forward once every seat has finished.")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")

    objects = ChallengeQuerySet.as_manager()

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("challenges:detail", args=[self.code])

    @property
    def socket_path(self) -> str:
        return socket_path("challenge", self.code)

    @property
    def topic(self) -> str:
        return f"challenge:{self.code}"

    @property
    def is_open(self) -> bool:
        return timezone.now() < self.closes_at

    @property
    def takes_players(self) -> bool:
        """Whether a free seat may still be taken."""
        return self.is_open and self.deal.rankable and self.starts_at is None


class Seat(models.Model):
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="taken", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seats")
    taken_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, help_text="The last sign of life in a race's lobby.")

    class Meta:
        constraints = [models.UniqueConstraint("challenge", "player", name="one_seat_each")]

    def __str__(self) -> str:
        return f"a seat in {self.challenge_id}"

    @property
    def present(self) -> bool:
        return timezone.now() - self.seen_at < PRESENT_FOR


class Invitation(models.Model):
    """Puts a challenge in a player's inbox. It holds no seat."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="invitations", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")

    class Meta:
        constraints = [models.UniqueConstraint("challenge", "player", name="one_invitation_each")]

    def __str__(self) -> str:
        return f"an invitation to {self.challenge_id}"
