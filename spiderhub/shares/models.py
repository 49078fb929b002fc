from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from spiderhub.accounts.models import Player
from spiderhub.core.errors import Refused
from spiderhub.core.ids import ID_LENGTH, is_id, new_id
from spiderhub.play.models import Game


class ShareQuerySet(models.QuerySet["Share"]):
    def shown(self) -> "ShareQuerySet":
        """Not those of a struck game, or of a player who is banned or being deleted."""
        staying = Q(game__player__leaving=False) | Q(game__player__heir__is_active=True)
        return self.filter(staying, game__struck=False, game__player__is_active=True)

    def with_games(self) -> "ShareQuerySet":
        return self.select_related("game__deal", "game__player__heir").defer("game__deal__line")

    def find(self, code: str) -> "Share | None":
        return next(iter(self.with_games().filter(pk=code.lower())), None) if is_id(code) else None

    def by_code(self, code: str) -> "Share":
        if not (share := self.shown().find(code)):
            raise Refused("not_found")
        return share


class Share(models.Model):
    """The address of an ended game's result. It follows the game through a merge, and revoking it deletes it."""

    code = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    objects = ShareQuerySet.as_manager()

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("shares:page", args=[self.code])

    @property
    def sender(self) -> Player:
        """While a guest is being merged, that is already the account."""
        return self.game.player.heir or self.game.player


class Referral(models.Model):
    """A game was played through a shared result. It is on other cards if the shared ones were closed."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    # With no constraint, revoking a link and starting a game through it cannot make each other fail.
    share = models.ForeignKey(Share, models.CASCADE, related_name="referrals", db_constraint=False)

    def __str__(self) -> str:
        return f"{self.game_id} through {self.share_id}"


class NewFriend(models.Model):
    """`other` became the player's friend through one of the player's links, and the player has yet to be told."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("player", "other", name="one_new_friend_a_pair")]

    def __str__(self) -> str:
        return f"a new friend of player {self.player_id}"


class Unfriending(models.Model):
    """The player ended a friendship with `other`, who cannot undo that by playing through one of their links."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="one_unfriending_a_pair")]

    def __str__(self) -> str:
        return f"an unfriending by player {self.player_id}"


def is_shared(game: Game) -> bool:
    """Whether anyone who has its link may see this game's result."""
    return Share.objects.shown().filter(game=game).exists()
