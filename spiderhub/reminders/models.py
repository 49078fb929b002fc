"""An event queues a `Reminder`. When its time comes, it becomes a `Delivery` for each of its player's browsers."""

from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from spiderhub.challenges.models import Challenge
from spiderhub.deals.models import Deal


class VapidKey(models.Model):
    """The one key that signs the site's messages. A browser's subscription works only with the key it was made for."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "the site's push key"


class Kind(models.TextChoices):
    CHALLENGE = "challenge"
    RESULT = "result"
    ROUND = "round"
    DAILY = "daily"


class Preferences(models.Model):
    """What a player wants, on all their browsers. Its lock covers the count of their reminders in a day."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    challenges = models.BooleanField(default=True)
    results = models.BooleanField(default=True)
    rounds = models.BooleanField(default=True)
    daily_hour = models.PositiveSmallIntegerField(null=True, blank=True)
    next_daily_at = models.DateTimeField(null=True, blank=True, db_index=True)
    time_zone = models.TextField(blank=True, help_text="As a browser last gave it. Until one has, the site's is used.")

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"preferences of player {self.player_id}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)

    def wants(self, kind: str) -> bool:
        wanted: dict[str, bool] = {
            Kind.CHALLENGE: self.challenges,
            Kind.RESULT: self.results,
            Kind.ROUND: self.rounds,
            Kind.DAILY: self.daily_hour is not None,
        }
        return wanted[kind]


class Subscription(models.Model):
    """A browser's address at its push service. It is used only while its session signs its player in."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    session_key = models.CharField(max_length=40, db_index=True)
    endpoint = models.TextField(unique=True, help_text="A secret: never log or show it.")
    service = models.TextField(help_text="As `push_services.service_of` names it.")
    p256dh = models.TextField()
    auth = models.TextField()
    language = models.CharField(max_length=16)
    saved_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"a subscription of player {self.player_id}"


class ReminderQuerySet(models.QuerySet["Reminder"]):
    def waiting(self) -> "ReminderQuerySet":
        return self.filter(due_at__isnull=False)


class Reminder(models.Model):
    """Something to tell a player. The row outlasts the sending, so that they are told once and the day's are counted.

    Its foreign keys have no constraint, so that adding one never waits for a lock on what it refers to.
    """

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_constraint=False, db_index=False
    )
    kind = models.CharField(max_length=16, choices=Kind)
    subject = models.TextField(help_text="Tells it from the player's others of its kind.")
    friend = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+", db_constraint=False
    )
    challenge = models.ForeignKey(
        Challenge, models.DO_NOTHING, null=True, blank=True, related_name="+", db_constraint=False, db_index=False
    )
    deal = models.ForeignKey(
        Deal, models.DO_NOTHING, null=True, blank=True, related_name="+", db_constraint=False, db_index=False
    )
    made_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, blank=True, help_text="None once it has been released or dropped.")
    expires_at = models.DateTimeField(db_index=True, help_text="After this it is not worth telling.")
    released_at = models.DateTimeField(null=True, blank=True, help_text="When its deliveries were made.")
    seen = models.BooleanField(default=False, help_text="The player has had a page that shows it.")

    objects = ReminderQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("player", "kind", "subject", name="reminded_once")]
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="reminder_due")]

    def __str__(self) -> str:
        return f"a {self.kind} reminder for player {self.player_id}"


class Delivery(models.Model):
    """A reminder that one browser's push service has yet to take. These rows are the queue."""

    # With no constraints, adding one cannot make a logout fail. One left with no subscription is never sent.
    reminder = models.ForeignKey(Reminder, models.CASCADE, related_name="+", db_constraint=False)
    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="deliveries", db_constraint=False)
    due_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(help_text="The reminder's, or the start of the player's night if that is sooner.")
    claimed_at = models.DateTimeField(null=True, blank=True)
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"a delivery of reminder {self.reminder_id}"
