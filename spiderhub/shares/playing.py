"""Playing through a shared result: its own cards where a stranger may have them, or else today's daily."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from spiderhub.accounts.models import Player
from spiderhub.casual.receiving import game_received
from spiderhub.challenges import seats
from spiderhub.challenges.models import Challenge
from spiderhub.core.errors import Refused
from spiderhub.core.links import find_link
from spiderhub.deals import lookup, seeds
from spiderhub.deals.models import Deal
from spiderhub.play import starting
from spiderhub.play.models import Game
from spiderhub.shares.models import Referral, Share

_FOR_A_NAMED_FRIEND = 2
"""The seats of a challenge that was not made for a link."""


def challenge_of(share: Share) -> Challenge | None:
    """The challenge that guards the shared cards. A daily or a seed needs none, and so gives none away."""
    return seats.challenge_of(share.game) if share.game.deal.private else None


def way_in(share: Share, challenge: Challenge | None) -> Challenge | Deal | None:
    """What a stranger would join or start to play the same cards, if they may. `challenge` is its `challenge_of`."""
    deal = share.game.deal
    if not deal.private:
        return deal if deal.casual or deal.rankable else None
    return challenge if challenge and _has_a_seat_for_anyone(challenge) else None


def _has_a_seat_for_anyone(challenge: Challenge) -> bool:
    if challenge.race or not challenge.takes_players or challenge.seats_offered <= _FOR_A_NAMED_FRIEND:
        return False
    invited = challenge.invitations.filter(declined=False).exclude(player__in=challenge.taken.values("player"))
    return challenge.taken.count() + max(invited.count(), seats.kept_from(challenge, None)) < challenge.seats


def same_cards(share: Share) -> Challenge | Deal:
    if way := way_in(share, challenge_of(share)):
        return way
    raise Refused("challenge_closed" if share.game.deal.private else "cards_closed")


def pasted(typed: str, suits: int | None) -> Share | None:
    """The shared result whose link was pasted where a seed was asked for, or None if `typed` is a seed."""
    link = find_link(seeds.literal(typed), "shares:page")
    return Share.objects.by_code(link.key) if link and not (suits and lookup.stored_seed(typed, suits)) else None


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
    if found := Share.objects.filter(game__deal=game.deal_id).find(share):
        _refer(game, found)
