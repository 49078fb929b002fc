from collections.abc import Collection
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Expression, Q
from django.urls import reverse
from django.utils import timezone

import game as rules
from game import Status
from spiderhub.accounts.models import Player
from spiderhub.core.clock import ms_between
from spiderhub.core.errors import Refused
from spiderhub.core.ids import ID_LENGTH, is_id, new_id
from spiderhub.core.links import socket_path
from spiderhub.deals.models import Deal

WITH_A_MOVE = Q(seq__gt=1) | (Q(seq=1) & ~Q(status=Status.RESIGNED.value))
"""Games that had at least one move or deal."""

RANKED_HINTS = 3
"""In a person's ranked game. The coach wins most deals, so with more a contest would go to whoever asked most."""


def had_a_move(seq: int, status: str) -> bool:
    return seq > (status == Status.RESIGNED)


def is_strict(peeks: int, hints: int) -> bool:
    return peeks == 0 and hints == 0


class GameQuerySet(models.QuerySet["Game"]):
    """A queryset that outlives a request passes `core.expressions.NOW` as `now`."""

    def unfinished(self, now: Expression | None = None) -> "GameQuerySet":
        return self.filter(Q(expires_at=None) | Q(expires_at__gt=now or timezone.now()), status=Status.PLAYING.value)

    def ended(self, now: Expression | None = None) -> "GameQuerySet":
        return self.filter(~Q(status=Status.PLAYING.value) | Q(expires_at__lte=now or timezone.now()))

    def overdue(self, now: Expression | None = None) -> "GameQuerySet":
        """Games that have expired, but whose rows do not say so yet."""
        return self.filter(ended_at=None, expires_at__lte=now or timezone.now())

    def ranked_one(self, **lookups: Any) -> "Game | None":
        """The one ranked game that matches. `first` would sort by id, and the query planner may then scan them all."""
        return next(iter(self.filter(ranked=True, **lookups)), None)

    def with_deal(self) -> "GameQuerySet":
        """Each game with its deal, less the cards and the winning line."""
        return self.select_related("deal").defer("deal__line", "deal__deck")

    def by_id(self, game_id: str) -> "Game":
        """Not by `first`, whose ordering costs Django as much as the rest of so wide a query."""
        found = self.select_related("deal", "player").defer("deal__line")
        if not (is_id(game_id) and (game := next(iter(found.filter(pk=game_id)), None))):
            raise Refused("not_found")
        return game

    def own(self, game_id: str, player: Player | None) -> "Game":
        """As `by_id`, but anyone else's game is refused."""
        game = self.by_id(game_id)
        if player is None or game.player_id != player.pk:
            raise Refused("forbidden")
        return game


class Game(models.Model):
    """One player's attempt at a deal. Its log is the truth; the counts here are derived from it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="games", db_index=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games", db_index=False)
    ranked = models.BooleanField()
    status = models.CharField(max_length=8, default=Status.PLAYING.value, choices=[(s.value, s.value) for s in Status])
    seq = models.PositiveSmallIntegerField(default=0)
    moves = models.PositiveSmallIntegerField(default=0)
    undos = models.PositiveSmallIntegerField(default=0)
    peeks = models.PositiveSmallIntegerField(default=0, db_default=0)
    score = models.PositiveSmallIntegerField(default=500)
    runs = models.PositiveSmallIntegerField(default=0, help_text="In the best position reached.")
    turned = models.PositiveSmallIntegerField(default=0, help_text="In the best position reached.")
    elapsed_ms = models.PositiveBigIntegerField(default=0)
    hints = models.PositiveIntegerField(default=0)
    hinted_seq = models.SmallIntegerField(default=-1, help_text="Where the last hint was taken.")
    plan = models.JSONField(
        null=True, blank=True, help_text="The last hint's steps, each a digest of a view and the action to make there."
    )
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True, help_text="The first action, or a race's start signal.")
    ended_at = models.DateTimeField(null=True, blank=True)
    expires_at = models.DateTimeField(null=True, blank=True)
    struck = models.BooleanField(default=False, help_text="Taken off every board by an operator.")
    board_due = models.BooleanField(default=False, help_text="The boards have yet to take in a change to this game.")
    played_on = models.BooleanField(default=False, help_text="It began partway through another game or a solution.")
    entered = models.BooleanField(
        default=False, db_default=False, help_text="A login made it practice, but it is still a challenge's entry."
    )
    shown = models.BooleanField(
        default=False, db_default=False, help_text="Its player was sent the cards after a shared start."
    )
    packed = models.BooleanField(default=False, help_text="It has ended, and the sweep has packed its log.")

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("deal", "player", condition=Q(ranked=True), name="one_ranked_game")]
        indexes = [
            models.Index(fields=["player", "deal"], name="game_by_player"),
            models.Index(
                fields=["expires_at"], condition=Q(ended_at=None, expires_at__isnull=False), name="game_expiry"
            ),
            models.Index(fields=["board_due"], condition=Q(board_due=True), name="game_board_due"),
            models.Index(fields=["ended_at"], condition=Q(packed=False, ended_at__isnull=False), name="game_unpacked"),
            models.Index(fields=["created_at"], name="game_by_time"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("play:game", args=[self.pk])

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any], **kwargs: Any) -> Self:
        """Expiry follows from the stored time, whether or not a job has written it down."""
        game = super().from_db(db, field_names, values, **kwargs)
        loaded = "status" in field_names and "expires_at" in field_names
        if loaded and not game.has_ended and game.expires_at and game.expires_at <= timezone.now():
            game.status, game.ended_at = Status.EXPIRED.value, game.expires_at
        return game

    @property
    def socket_path(self) -> str:
        return socket_path("game", self.pk)

    @property
    def has_ended(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def had_a_move(self) -> bool:
        return had_a_move(self.seq, self.status)

    @property
    def strict(self) -> bool:
        return is_strict(self.peeks, self.hints)

    @property
    def strict_required(self) -> bool:
        return self.ranked and self.deal.strict

    @property
    def hint_limit(self) -> int | None:
        if self.strict_required:
            return 0
        return RANKED_HINTS if (self.ranked or self.entered) and not self.player.is_bot else None

    @property
    def awaits_its_player(self) -> bool:
        """Whether it has a shared start, and its player has yet to be sent the cards."""
        return self.started_at is not None and not self.seq and not self.shown

    @property
    def starts_in_ms(self) -> int:
        """How long until a race's start signal."""
        return max(0, ms_between(timezone.now(), self.started_at)) if self.started_at and not self.seq else 0


def counts_of(played: rules.Game) -> dict[str, Any]:
    """The fields of a `Game` row that follow from its log."""
    return {
        "status": played.status.value,
        "seq": played.seq,
        "moves": played.moves,
        "undos": played.undos,
        "peeks": played.peeks,
        "score": played.score,
        "runs": played.best.runs,
        "turned": played.best.turned,
    }


class LoggedAction(models.Model):
    """One accepted action that is not yet packed. `seq` is the number of actions before it."""

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    seq = models.PositiveSmallIntegerField()
    action = models.CharField(max_length=20)
    at_ms = models.PositiveBigIntegerField()

    class Meta:
        db_table = "play_step"

    def __str__(self) -> str:
        return self.action


class PackedLog(models.Model):
    """The start of a game's log as one value: all of it once the game has ended, or what it was played on from."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"log of {self.game_id}"


class Analysis(models.Model):
    """A search over an ended game that was asked for. The rows with no result yet, and tries left, are its queue."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    asked_at = models.DateTimeField(default=timezone.now)
    asked_from = models.CharField(max_length=16, blank=True, db_default="", help_text="A digest, while it is queued.")
    asked_by = models.CharField(max_length=16, blank=True, db_default="", help_text="A digest, while it is queued.")
    claimed_at = models.DateTimeField(null=True, blank=True)
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True


class Review(Analysis):
    last_winnable = models.PositiveSmallIntegerField(null=True, blank=True)
    line = models.JSONField(default=list, blank=True)
    proved_lost = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["asked_at"], condition=Q(last_winnable=None), name="review_queue")]

    def __str__(self) -> str:
        return f"review of {self.game_id}"

    @property
    def winning_line(self) -> list[rules.Action]:
        return [rules.action_from_json(action) for action in self.line]


class Lessons(Analysis):
    found = models.JSONField(null=True, blank=True, help_text="As the API gives them.")

    class Meta:
        indexes = [models.Index(fields=["asked_at"], condition=Q(found__isnull=True), name="lessons_queue")]
        verbose_name_plural = "lessons"

    def __str__(self) -> str:
        return f"lessons of {self.game_id}"


def game_topic(game_id: str) -> str:
    """A game's pub/sub topic. Its version is the game's `seq`."""
    return f"game:{game_id}"


def hints_topic(game_id: str) -> str:
    """Tells a game's other sockets that one of its few hints has been taken."""
    return f"hints:{game_id}"
