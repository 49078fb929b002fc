from datetime import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from spiderhub.challenges import kinds
from spiderhub.core.errors import Refused
from spiderhub.core.ids import ALPHABET, ID_LENGTH, is_id
from spiderhub.core.links import socket_path
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.play.models import Game

CODE_LENGTH = 12
DEFAULT_HOURS = 72


def new_code() -> str:
    return get_random_string(CODE_LENGTH, ALPHABET)


def challenge_topic(code: str) -> str:
    return f"challenge:{code}"


def deadline_topic(deal_id: str) -> str:
    """A private deal's close has moved. Unlike its challenge's topic, this gives away no link."""
    return f"deadline:{deal_id}"


class Kind(models.TextChoices):
    """Which app a challenge belongs to. `Challenge.policy` has what follows from that."""

    FRIENDS = "friends"
    MATCH = "match"
    ROUND = "round"


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def among_friends(self) -> "ChallengeQuerySet":
        return self.filter(kind=Kind.FRIENDS)

    def open(self) -> "ChallengeQuerySet":
        return self.filter(finished_at=None, closes_at__gt=timezone.now())

    def unfinished(self) -> "ChallengeQuerySet":
        """Those that are open, and those past their deadline whose results have yet to be stored."""
        return self.filter(finished_at=None)

    def overdue(self) -> "ChallengeQuerySet":
        return self.filter(finished_at=None, closes_at__lte=timezone.now())

    def by_code(self, code: str) -> "Challenge":
        """Codes are read out and typed, so their case does not matter."""
        if not (is_id(code) and (found := self.filter(pk=code.lower()).select_related("deal", "host").first())):
            raise Refused("not_found")
        return found


class Challenge(models.Model):
    """A deal, a link, a number of seats and a deadline. A player's entry is their ranked game on the deal."""

    code = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_code, editable=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="challenges")
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    friendly = models.BooleanField(help_text="Anyone may have seen these cards.")
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.FRIENDS.value, db_default=Kind.FRIENDS.value)
    race = models.BooleanField(default=False, help_text="It has a lobby, and everyone starts on one signal.")
    seats = models.PositiveSmallIntegerField(help_text="Taken and free. Giving up the free seats lowers it.")
    seats_offered = models.PositiveSmallIntegerField()
    hours = models.FloatField(db_default=DEFAULT_HOURS, help_text="As the host asked, which a rematch repeats.")
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, blank=True, help_text="A race's start signal.")
    closes_at = models.DateTimeField(help_text="The deadline, brought forward once every seat has finished.")
    finished_at = models.DateTimeField(null=True, blank=True, help_text="When its results were stored, for good.")
    failures = models.PositiveIntegerField(default=0, db_default=0, help_text="Failed tries at storing its results.")
    last_call_ends_at = models.DateTimeField(
        null=True, blank=True, help_text="When the games of players who have gone will be ended."
    )
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["closes_at"], condition=models.Q(finished_at=None), name="challenge_deadline"),
            models.Index(fields=["failures"], condition=models.Q(failures__gt=0), name="challenge_failed"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("challenges:detail", args=[self.code])

    @property
    def socket_path(self) -> str:
        return socket_path("challenge", self.code)

    @property
    def topic(self) -> str:
        return challenge_topic(self.code)

    @property
    def policy(self) -> kinds.Policy:
        return kinds.policy_for(self.kind, race=self.race)

    @property
    def strict(self) -> bool:
        return not self.friendly and self.deal.strict

    @property
    def is_open(self) -> bool:
        return self.finished_at is None and timezone.now() < self.closes_at

    @property
    def in_lobby(self) -> bool:
        return self.race and self.is_open and self.starts_at is None

    @property
    def entry_closes_at(self) -> datetime:
        """No game begins after this. On a daily it is midnight, though a game in play may go on until the close."""
        last = days.end_of(self.deal.day) if self.deal.day else self.starts_at
        return min(self.closes_at, last or self.closes_at)

    @property
    def entry_closes_first(self) -> bool:
        return self.takes_players and self.entry_closes_at < self.closes_at

    @property
    def has_fewer_seats(self) -> bool:
        """Than were offered: the free ones were given up, or one went with a deleted player."""
        return self.seats < self.seats_offered

    @property
    def takes_players(self) -> bool:
        """Whether a free seat may still be taken by whoever has the code."""
        return self.policy.run_by_players and self.is_open and self.deal.rankable and self.starts_at is None


class Seat(models.Model):
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="taken", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seats")
    taken_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, help_text="The last sign of life in a race's lobby or game.")
    game = models.ForeignKey(
        Game,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The entry, if it is not the player's ranked game: logging in made it practice.",
    )
    friends_only = models.BooleanField(db_default=False, help_text="Only a friend's rematch invites this player.")

    class Meta:
        constraints = [models.UniqueConstraint("challenge", "player", name="one_seat_each")]

    def __str__(self) -> str:
        return f"a seat in {self.challenge_id}"


class Result(models.Model):
    """A seat's game as it stood when its challenge finished. It outlives the game and the player.

    An open challenge has one only for a player who was deleted from it, and whose game goes on counting.
    """

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="results", db_index=False)
    position = models.PositiveSmallIntegerField(help_text="Its turn in the order of standing, with every tie broken.")
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Shared by equals. None with no move.")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    game_key = models.CharField(
        max_length=ID_LENGTH, blank=True, db_default="", help_text="Its game's id, which stays if the game is deleted."
    )
    struck = models.BooleanField(default=False)
    seq = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=8)
    runs = models.PositiveSmallIntegerField()
    turned = models.PositiveSmallIntegerField()
    score = models.PositiveSmallIntegerField()
    moves = models.PositiveSmallIntegerField()
    undos = models.PositiveSmallIntegerField()
    peeks = models.PositiveSmallIntegerField()
    hints = models.PositiveIntegerField()
    elapsed_ms = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("challenge", "position", name="one_result_each")]

    def __str__(self) -> str:
        return f"a result of {self.challenge_id}"


class PendingBotGame(models.Model):
    """A house bot's game that has yet to be computed. These rows are the queue."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    urgent = models.BooleanField(default=False, help_text="A rating waits for it.")
    claimed_at = models.DateTimeField(null=True, blank=True)
    tries = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"the bot's game {self.game_id}"


class Invitation(models.Model):
    """Puts a challenge in a player's inbox. It holds no seat."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="invitations", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    declined = models.BooleanField(db_default=False, help_text="Or the player took a seat and left it.")

    class Meta:
        constraints = [models.UniqueConstraint("challenge", "player", name="one_invitation_each")]

    def __str__(self) -> str:
        return f"an invitation to {self.challenge_id}"
