"""Whoever has played through a shared result, or a challenge's link, can make its sender a friend."""

from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver

from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.challenges import results
from spiderhub.challenges.models import Challenge, Kind
from spiderhub.challenges.seats import FRIENDLY_CIRCLE
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.shares.models import NewFriend, Share, Unfriending

Link = Share | Challenge


class Offer(NamedTuple):
    """For `shares/befriend.html`. `kind` is the form's field for `code`."""

    sender: Player
    kind: str
    code: str


def is_for_strangers(challenge: Challenge) -> bool:
    """A small challenge has made friends of its players already, so any who are not have chosen that."""
    return challenge.kind == Kind.FRIENDS and challenge.seats_offered > FRIENDLY_CIRCLE


def sender_of(link: Link) -> Player | None:
    if isinstance(link, Share):
        return link.sender
    return link.host if is_for_strangers(link) else None


def offer(link: Link, player: Player | None) -> Offer | None:
    """What the player may do through this link. One query at most."""
    sender = sender_of(link)
    if not (player and sender) or player == sender or player.is_bot or sender.is_bot:
        return None
    if isinstance(link, Share):
        games = player.games.filter(Q(deal=link.game.deal_id) | Q(pk__in=link.referrals.values("game")))
    else:
        games = results.games_of(link).filter(player=player)
    willing = Player.objects.filter(
        Exists(games.ended()),
        ~Exists(Player.friends.through.objects.filter(from_player=player, to_player=OuterRef("pk"))),
        ~Exists(Unfriending.objects.filter(player=OuterRef("pk"), other=player)),
        pk=sender.pk,
        is_active=True,
        leaving=False,
    )
    return Offer(sender, "share" if isinstance(link, Share) else "challenge", link.code) if willing.exists() else None


@transaction.atomic
def befriend(link: Link, player: Player) -> Player:
    """Gives the sender, who will be told. A second call does nothing."""
    if not (sender := sender_of(link)):
        raise Refused("forbidden")
    locks.player(player, sender.pk)
    if player.friends.filter(pk=sender.pk, is_active=True).exists():
        return sender
    if not offer(link, player):
        raise Refused("forbidden")
    friends.befriend(player, sender)
    Unfriending.objects.filter(player=player, other=sender).delete()
    NewFriend.objects.get_or_create(player=sender, other=player)
    Player.objects.filter(pk=sender.pk).update(has_new_friends=True)
    return sender


def untold(player: Player) -> list[Player]:
    """The new friends whom the player has yet to hear of. It costs no query unless there are some."""
    if not player.has_new_friends:
        return []
    news = NewFriend.objects.filter(player=player).values("other")
    return list(player.friends.filter(pk__in=news, is_active=True, leaving=False).order_by("name_key"))


def take_news(player: Player) -> list[Player]:
    """`untold`, for the page that tells them. They are not given again."""
    if not player.has_new_friends:
        return []
    with transaction.atomic():
        locks.players([player.pk])
        new = untold(player)
        NewFriend.objects.filter(player=player).delete()
        Player.objects.filter(pk=player.pk).update(has_new_friends=False)
    player.has_new_friends = False
    return new


@receiver(friends.unfriended)
def _remember(player: Player, other: Player, **_: Any) -> None:
    Unfriending.objects.get_or_create(player=player, other=other)
