from django.db import models

from spiderhub.accounts.models import Player
from spiderhub.play.models import Game


class Receipt(models.Model):
    """What a game that a device sent is known by, should it be sent again. It follows its game through a merge."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    client_id = models.CharField(max_length=32, help_text="Unique only among one player's games.")
    browser = models.CharField(max_length=32, blank=True, help_text="A digest, if a visitor sent it.")

    class Meta:
        indexes = [models.Index(fields=["client_id"], name="receipt_by_client_id")]
        constraints = [
            models.UniqueConstraint("client_id", "browser", condition=~models.Q(browser=""), name="one_guest_a_game")
        ]

    def __str__(self) -> str:
        return self.client_id


class MergedGuest(models.Model):
    """A guest who has been merged into a player. Some device may still hold casual games under the guest's id."""

    owner_id = models.CharField(primary_key=True, max_length=32)
    player = models.ForeignKey(Player, models.CASCADE, related_name="merged_guests")

    def __str__(self) -> str:
        return self.owner_id
