"""Playing through a shared result: its own cards where the asker may have them, or else today's daily."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from spiderhub.accounts.models import Player
from spiderhub.casual.receiving import game_received
from spiderhub.challenges import pasted, seats
from spiderhub.challenges.models import Challenge
from spiderhub.core.errors import Refused
from spiderhub.core.links import Pasted
from spiderhub.deals.models import Deal
from spiderhub.play import starting
from spiderhub.play.models import Game
from spiderhub.shares import befriending
from spiderhub.shares.models import Referral, Share, Unfriending

_PAGE = "shares:page"
_FOR_A_NAMED_FRIEND = 2
"""The seats of a challenge that was not made for a link."""


def challenge_of(share: Share) -> Challenge | None:
    """The challenge that guards the shared cards. A daily or a seed needs none, and so gives none away."""
    return seats.challenge_of(share.game) if share.game.deal.private else None


def way_in(share: Share, challenge: Challenge | None, player: Player | None) -> Challenge | Deal | None:
    """What the player would join or start to play the same cards, if they may. `challenge` is its `challenge_of`."""
    deal = share.game.deal
    if not deal.private:
        return deal if deal.casual or deal.rankable else None
    return challenge if challenge and _has_a_seat_for(challenge, player) else None


def _has_a_seat_for(challenge: Challenge, player: Player | None) -> bool:
    if challenge.race or not challenge.takes_players:
        return False
    seated = set(challenge.taken.values_list("player", flat=True))
    if player and player.pk in seated:
        return True
    invited = set(challenge.invitations.filter(declined=False).values_list("player", flat=True)) - seated
    if player and player.pk in invited:
        return len(seated) + seats.kept_from(challenge, player.pk) < challenge.seats
    if challenge.seats_offered <= _FOR_A_NAMED_FRIEND:
        return False
    # A seat in a small challenge makes friends of its players, which would undo a removal.
    removals = Unfriending.objects.filter(player__in=seated, other=player)
    if player and not befriending.is_for_strangers(challenge) and removals.exists():
        return False
    return len(seated) + max(len(invited), seats.kept_from(challenge, None)) < challenge.seats


def same_cards(share: Share, player: Player | None) -> Challenge | Deal:
    if way := way_in(share, challenge_of(share), player):
        return way
    raise Refused("challenge_closed" if share.game.deal.private else "cards_closed")


def pasted_share(link: Pasted) -> Share | None:
    """The shared result, if it is a link to one."""
    return Share.objects.by_code(link.key) if link.route == _PAGE else None


def _cards_for_a_challenge(code: str) -> Challenge | Deal:
    """A public deal is given even if it has closed, as by its own link."""
    share = Share.objects.by_code(code)
    return same_cards(share, None) if share.game.deal.private else share.game.deal


pasted.register(_PAGE, _cards_for_a_challenge)


@transaction.atomic
def play(share: Share, way: Challenge | Deal, player: Player) -> Game:
    """The player's game on `way`, noted as played through `share`."""
    game = seats.play(way, player) if isinstance(way, Challenge) else starting.start(player, way)
    _refer(game, share)
    return game


def _refer(game: Game, share: Share) -> None:
    if game.player_id != share.sender.pk:
        Referral.objects.update_or_create(game=game, defaults={"share": share})


@receiver(game_received)
def _refer_casual(game: Game, share: str, **_: Any) -> None:
    """A link that has been revoked since costs the player nothing but the referral."""
    if found := Share.objects.shown().filter(game__deal=game.deal_id).find(share):
        _refer(game, found)
