"""Starting games. Every way to start one comes here, so only a player's first game on it is ranked."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple, Self

from django.db import transaction

import game as rules
from spiderhub.accounts.models import Player
from spiderhub.core import limits, locks
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal
from spiderhub.play import logs
from spiderhub.play.models import Game, PackedLog, counts_of


@transaction.atomic
def start(player: Player, deal: Deal, *, seated: bool = False) -> Game:
    """The player's unfinished game from the deal's start, or else a new one. An open private deal needs a seat."""
    locks.player(player)
    first = not Game.objects.filter(player=player, deal=deal).exists()
    if not first:
        unfinished = player.games.unfinished().filter(deal=deal, played_on=False)
        if game := unfinished.order_by("-ranked", "-created_at").first():
            game.deal = deal
            return game
    if first and deal.needs_a_seat and not seated:
        raise Refused("sealed")
    limits.GAMES.spend(player.pk)
    deal.record_close()
    ranked = first and deal.rankable
    return Game.objects.create(player=player, deal=deal, ranked=ranked, expires_at=deal.deadline if ranked else None)


def start_together(player_ids: Iterable[int], deal: Deal, signal: datetime) -> list[Game]:
    """Ranked games on a deal that nobody has played, whose clocks all run from `signal`."""
    return Game.objects.bulk_create(
        Game(player_id=player_id, deal=deal, ranked=True, started_at=signal, expires_at=deal.closes_at)
        for player_id in player_ids
    )


def mark_shown(game: Game) -> None:
    """Call it before its own player is sent the cards. From then on, they cannot be said never to have arrived."""
    if game.awaits_its_player:
        Game.objects.unfinished().filter(pk=game.pk).update(shown=True)


def ranked_is_unfinished(player_id: int, deal_id: str) -> bool:
    """While the ranked game is unfinished, no practice game on its deal starts or takes an action."""
    return Game.objects.unfinished().filter(player=player_id, deal=deal_id, ranked=True).exists()


class Position(NamedTuple):
    """A place to play on from. Reaching it is slow for a long game, so that is done before any transaction."""

    deal: Deal
    played: rules.Game
    packed: bytes

    @classmethod
    def after(cls, deal: Deal, actions: Sequence[rules.Action], at: int) -> Self:
        """After the first `at` of `actions`, which the player must be allowed to see."""
        played = logs.replay(deal.cards, made := list(actions[:at]))
        if at != played.seq or played.status is not rules.Status.PLAYING:
            raise Refused("bad_position")
        return cls(deal, played, logs.pack(logs.Log(made, [0] * at)))


@transaction.atomic
def play_on(player: Player, position: Position) -> Game:
    """A practice game from `position`. It has a log of its own, and so outlives the game that it came from."""
    deal, played, packed = position
    locks.player(player)
    if ranked_is_unfinished(player.pk, deal.pk):
        raise Refused("ranked_unfinished")
    limits.GAMES.spend(player.pk)
    game = Game.objects.create(player=player, deal=deal, ranked=False, played_on=played.seq > 0, **counts_of(played))
    if played.seq:
        PackedLog.objects.create(game=game, data=packed)
    return game
