from datetime import date, datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone

import game
from game.cards import Deck
from game.keys import KEY_BYTES
from spiderhub.core.errors import Refused
from spiderhub.core.ids import ID_LENGTH, is_id, new_id
from spiderhub.deals import days

UNGRADED = models.Q(grade="") & (models.Q(casual=True) | models.Q(day__isnull=False))


class DealSecret(models.Model):
    """One row: what deals come from when the operator sets no secret."""

    value = models.TextField()

    def __str__(self) -> str:
        return "the deal secret"


class DealQuerySet(models.QuerySet["Deal"]):
    def offered(self) -> "DealQuerySet":
        """The deals that exist as far as players know."""
        return self.filter(stocked=False).exclude(day__gt=days.today())

    def of_day(self, day: date) -> dict[int, "Deal"]:
        """The day's stored dailies, by suit count."""
        return {deal.suits: deal for deal in self.offered().filter(day=day).defer("line", "deck")}

    def by_id(self, deal_id: str) -> "Deal":
        if not (is_id(deal_id) and (deal := self.offered().filter(pk=deal_id).first())):
            raise Refused("not_found")
        return deal


class Deal(models.Model):
    """A shuffle that the solver has won. Its key, deck, line and par never change."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.TextField(unique=True)
    suits = models.PositiveSmallIntegerField()
    day = models.DateField(null=True, blank=True, db_index=True)
    seed = models.TextField(blank=True)
    private = models.BooleanField(default=False)
    casual = models.BooleanField(
        default=False, db_default=False, help_text="Its deck is public, so it is never ranked."
    )
    gentle = models.BooleanField(
        default=False, db_default=False, help_text="A casual deal that a beginner nearly always wins."
    )
    strict = models.BooleanField(
        default=False, db_default=False, help_text="Its ranked games may neither peek nor take a hint."
    )
    old_points = models.BooleanField(
        default=False, db_default=False, help_text="A daily that earns points by the first release's rule."
    )
    key = models.CharField(max_length=2 * KEY_BYTES)
    deck = models.TextField()
    line = models.JSONField()
    par = models.PositiveSmallIntegerField()
    shortened = models.BooleanField(
        default=True, db_default=True, help_text="False for a match's deal, whose line is the solver's first win."
    )
    grade = models.CharField(
        max_length=6, blank=True, db_default="", default="", help_text="Of a daily or a casual deal, once it is known."
    )
    stocked = models.BooleanField(default=False, help_text="Made ahead of need, and not yet given to anyone.")
    closes_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True, help_text="Once this is set, no clock reopens the deal.")
    made_at = models.DateTimeField(default=timezone.now)

    objects = DealQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["suits", "private"], condition=models.Q(stocked=True), name="deal_stock"),
            models.Index(fields=["suits", "id"], condition=models.Q(casual=True), name="deal_casual"),
            models.Index(fields=["made_at"], condition=UNGRADED, name="deal_ungraded"),
            models.Index(
                fields=["closes_at"], condition=models.Q(closed_at=None, closes_at__isnull=False), name="deal_closing"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.day or self.public_seed or ('casual' if self.casual else 'private')} ({self.suits})"

    def get_absolute_url(self) -> str:
        return reverse("leaderboards:deal", args=[self.pk])

    @staticmethod
    def name_for(
        suits: int, *, day: date | None = None, seed: str = "", number: int | None = None, gentle: bool = False
    ) -> str:
        """Days, seeds, casual deals and gentle ones are separate name spaces. Keys come from these names."""
        if number is not None:
            return f"{'gentle' if gentle else 'casual'}:{suits}:{number}"
        return f"day:{suits}:{day.isoformat()}" if day else f"seed:{suits}:{seed}"

    @property
    def cards(self) -> Deck:
        return tuple(self.deck.split())

    @property
    def winning_line(self) -> list[game.Action]:
        return [game.action_from_json(action) for action in self.line]

    @property
    def has_par(self) -> bool:
        """Whether its line is short enough to be worth chasing."""
        return self.shortened and not self.casual

    @property
    def commitment(self) -> str:
        return game.commitment(bytes.fromhex(self.key))

    @property
    def deadline(self) -> datetime | None:
        """When it closes. A daily that was stored under another time zone still lasts to the end of its day here."""
        return max(self.closes_at, days.close_of(self.day)) if self.closes_at and self.day else self.closes_at

    @property
    def closed(self) -> bool:
        return self.closed_at is not None or ((deadline := self.deadline) is not None and deadline <= timezone.now())

    def record_close(self) -> None:
        """If the deal has closed, store that. Call it before giving away what only a closed deal may show."""
        if self.closed_at is None and self.closed:
            self.closed_at = self.deadline
            Deal.objects.filter(pk=self.pk, closed_at=None).update(closed_at=self.closed_at)

    @property
    def needs_a_seat(self) -> bool:
        """Until it closes, a private deal is reached only through its challenge."""
        return self.private and not self.closed

    @property
    def rankable(self) -> bool:
        """Whether a first game that starts now is ranked."""
        return not self.casual and not self.closed and self.day in (None, days.today())

    @property
    def public_seed(self) -> str | None:
        return self.seed if self.seed and not self.needs_a_seat else None


class SeedAlias(models.Model):
    """Leads from a clean seed with no deal of its own to the oldest deal stored under a spelling that reads alike."""

    name = models.TextField(primary_key=True)
    deal = models.OneToOneField(Deal, models.CASCADE)

    def __str__(self) -> str:
        return self.name
