from datetime import date

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from spiderhub.core.errors import Refused
from spiderhub.core.ids import ID_LENGTH, is_id, new_id
from spiderhub.core.links import find_link
from spiderhub.deals import spans

MAX_MEMBERS = 1000
MAX_CLUBS = 20
MAX_SEASON_DAYS = 92

Days = dict[date, int]
"""The points of each day that a member played."""


def club_topic(club_id: str) -> str:
    return f"club:{club_id}"


class Terms(models.Model):
    """Which dailies count in a season, and how."""

    suits = models.PositiveSmallIntegerField()
    strict = models.BooleanField(default=False, help_text="Only strict games count.")
    first_day = models.DateField()
    last_day = models.DateField(db_index=True)
    dropped = models.PositiveSmallIntegerField(default=0, help_text="How many of each member's worst days.")

    class Meta:
        abstract = True

    @property
    def length(self) -> int:
        return (self.last_day - self.first_day).days + 1

    @property
    def is_a_month(self) -> bool:
        return (self.first_day, self.last_day) == spans.month_of(self.first_day)

    @property
    def counted_from(self) -> date:
        """The first day that a member could miss. Days before the club began are no use to drop."""
        raise NotImplementedError

    def days_counted(self, early: int) -> int:
        """How many best days make the total of a member who played `early` days before `counted_from`.

        A day that was missed is among the worst, and so is the first to be dropped.
        """
        return max(1, (self.last_day - self.counted_from).days + 1 + early - self.dropped)

    def best_days(self, earned: Days) -> list[date]:
        """The days that count, of those that a member played."""
        start = self.counted_from
        best_first = sorted(earned, key=earned.__getitem__, reverse=True)
        return best_first[: self.days_counted(sum(day < start for day in earned))]

    def total(self, earned: Days) -> int:
        return sum(earned[day] for day in self.best_days(earned))


class ClubQuerySet(models.QuerySet["Club"]):
    def by_id(self, club_id: str) -> "Club":
        if not (is_id(club_id) and (club := self.filter(pk=club_id).first())):
            raise Refused("not_found")
        return club

    def by_invite(self, typed: str) -> "Club":
        """By the code in its link, in either case, or by the whole link."""
        code = link.key if (link := find_link(typed, "clubs:invitation")) else typed.strip().strip("/").lower()
        if not (is_id(code) and (club := self.filter(invite=code).first())):
            raise Refused("old_invite")
        return club


class Club(Terms):
    """Its terms are those of its current season. Its lock covers its members and seasons."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.TextField()
    invite = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id)
    created_at = models.DateTimeField(default=timezone.now)

    objects = ClubQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:detail", args=[self.pk])

    @property
    def founded_on(self) -> date:
        return timezone.localdate(self.created_at, timezone.get_default_timezone())

    @property
    def counted_from(self) -> date:
        return max(self.first_day, self.founded_on)

    @property
    def invite_path(self) -> str:
        return reverse("clubs:invitation", args=[self.invite])

    @property
    def listed(self) -> "models.QuerySet[Member]":
        """The members who are in its table: not those who are banned, or have become bot accounts."""
        return self.members.filter(player__is_active=True, player__is_bot=False)

    def owner(self) -> "Member | None":
        """Whoever it was last handed to. With them gone or banned, it is the member of longest standing."""
        return self.listed.select_related("player").order_by("-appointed", "pk").first()


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    name = models.TextField(help_text="What they go by here.")
    appointed = models.BooleanField(default=False, help_text="They made the club, or were last handed it.")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("club", "player", name="member_once")]

    def __str__(self) -> str:
        return self.name


class Season(Terms):
    """One that is over, or that its owner has cut short and that ends tonight.

    Its members get their rows at its last midnight, and the points are stored once its last daily has closed.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    stored = models.BooleanField(default=False)
    founded_on = models.DateField(
        null=True, blank=True, help_text="The day that the club began, if it was in this one."
    )

    class Meta:
        indexes = [models.Index(fields=["last_day"], condition=models.Q(stored=False), name="season_to_store")]

    def __str__(self) -> str:
        return f"{self.first_day} to {self.last_day}"

    def get_absolute_url(self) -> str:
        return reverse("clubs:season", args=[self.club_id, self.first_day.isoformat()])

    @property
    def counted_from(self) -> date:
        return self.founded_on or self.first_day


class SeasonResult(models.Model):
    """A member's row in a past season. It outlives the membership and the player, and only a strike changes it."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="results", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.TextField(blank=True)
    points = models.PositiveIntegerField()
    days = models.JSONField(help_text="Points by ISO date.")
    hidden = models.BooleanField(default=False, help_text="They were banned when it ended, and have been ever since.")

    class Meta:
        indexes = [models.Index(fields=["season", "-points"], name="season_result_order")]

    def __str__(self) -> str:
        return self.name or "a former player"

    @property
    def earned(self) -> Days:
        return {date.fromisoformat(day): self.days[day] for day in sorted(self.days)}

    def record(self, earned: Days) -> None:
        """Set its days and its total. The caller saves it."""
        self.days = {day.isoformat(): points for day, points in earned.items()}
        self.points = self.season.total(earned)

    @property
    def shown_name(self) -> str | None:
        """None for a former player: one who has been deleted or banned."""
        return self.name if self.player and self.player.is_active else None
