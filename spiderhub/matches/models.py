from django.conf import settings
from django.db import models
from django.db.models import Q

from spiderhub.challenges.models import Challenge
from spiderhub.core.ids import ID_LENGTH
from spiderhub.matches.skill import START, START_SIGMA, Skill


class Unrated(models.TextChoices):
    """Why a match moves no rating."""

    PRACTICE = "practice"
    SAME_ADDRESS = "same_address"
    MET_OFTEN = "met_often"
    # The rest make it void: it has no winner either.
    CANCELLED = "cancelled"
    ABSENT = "absent"
    NO_BOT = "no_bot"
    NO_MOVES = "no_moves"


VOID = (Unrated.CANCELLED, Unrated.ABSENT, Unrated.NO_BOT, Unrated.NO_MOVES)


class Match(models.Model):
    """What a two-seat challenge has for being a match. Its challenge's lock covers it and its sides."""

    challenge = models.OneToOneField(Challenge, models.CASCADE, primary_key=True, related_name="match")
    suits = models.PositiveSmallIntegerField()
    waiting = models.BooleanField(help_text="For a rival. These rows are the queue.")
    asked_from = models.CharField(max_length=16, blank=True, help_text="A digest of an address, while it is waiting.")
    chosen_bot = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Its level, in practice.")
    unrated = models.CharField(max_length=16, blank=True, choices=Unrated)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [models.Index(fields=["suits"], condition=Q(waiting=True), name="match_queue")]

    def __str__(self) -> str:
        return f"match {self.challenge_id}"

    @property
    def rated(self) -> bool:
        return not self.unrated

    @property
    def void(self) -> bool:
        return self.unrated in VOID


class Listing(models.TextChoices):
    """The two boards of each suit count."""

    PEOPLE = "people"
    BOTS = "bots"


class Rating(models.Model):
    """A player's rating in one suit count. Its player's lock covers it, and only `ratings` writes it."""

    # Only `ratings.remove` may take one away, since the tallies must follow.
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="ratings", db_index=False)
    suits = models.PositiveSmallIntegerField()
    mu = models.FloatField(default=START)
    sigma = models.FloatField(default=START_SIGMA)
    points = models.IntegerField(default=round(START), help_text="As it is shown.")
    matches = models.PositiveIntegerField(default=0)
    listing = models.CharField(max_length=8, blank=True, choices=Listing, help_text="None if provisional or banned.")

    class Meta:
        constraints = [models.UniqueConstraint("player", "suits", name="one_rating_each")]
        indexes = [models.Index(fields=["suits", "listing", "-points", "id"], name="rating_order")]

    def __str__(self) -> str:
        return f"{self.points} for player {self.player_id}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)


class RatingTally(models.Model):
    """How many listed ratings have these points, so that a rank costs the same on a board of any size."""

    pk = models.CompositePrimaryKey("suits", "listing", "points")
    suits = models.PositiveSmallIntegerField()
    listing = models.CharField(max_length=8, choices=Listing)
    points = models.IntegerField()
    count = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.count} ratings of {self.points}"


class Side(models.Model):
    """One of a match's two players. It outlives them, so that their rival's match still counts."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="sides")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="sides")
    game = models.CharField(max_length=ID_LENGTH, blank=True, help_text="An id, which stays if the game is deleted.")
    rating = models.ForeignKey(
        Rating,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="sides",
        db_index=False,
        help_text="The one that was staked. A login during the match cannot put another in its place.",
    )
    mu = models.FloatField(help_text="As the match began.")
    sigma = models.FloatField()
    score = models.FloatField(null=True, blank=True, help_text="1, 0.5 or 0, once the match is decided.")
    struck = models.BooleanField(default=False, help_text="Its game was, when the match was decided.")
    due = models.BooleanField(default=False, help_text="Its rating has yet to take in its score.")
    number = models.PositiveIntegerField(null=True, blank=True, help_text="Among its rating's matches, from 1.")
    mu_before = models.FloatField(null=True, blank=True)
    mu_after = models.FloatField(null=True, blank=True)
    sigma_after = models.FloatField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("rating", "number", name="each_match_once")]
        indexes = [models.Index(fields=["rating"], condition=Q(due=True), name="side_due")]

    def __str__(self) -> str:
        return f"a side of match {self.match_id}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def skill_after(self) -> Skill:
        """As the match left it."""
        moved = self.mu_after is not None and self.sigma_after is not None
        return Skill(self.mu_after or 0, self.sigma_after or 0) if moved else self.skill

    @property
    def change(self) -> int:
        """In the points that are shown."""
        return 0 if self.mu_before is None else self.skill_after.points - round(self.mu_before)
