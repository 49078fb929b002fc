"""Starting games. Every door to a deal leads here, so only a player's first game on it is ranked."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db import transaction

import game as rules
from spiderhub.accounts.models import Player
from spiderhub.core import limits
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal
from spiderhub.play.models import Game, Step, counts_of, encode_action


def hold(player: Player) -> None:
    """Make this player's other requests wait for the end of the transaction."""
    if not Player.objects.select_for_update(no_key=True).filter(pk=player.pk).values_list("pk"):
        raise Refused("forbidden")


@transaction.atomic
def start(player: Player, deal: Deal, *, seated: bool = False) -> Game:
    """The player's unfinished game on the deal, or else a new one. An open private deal needs a seat."""
    hold(player)
    games = player.games.filter(deal=deal)
    first = not games.exists()
    if not first and (game := games.unfinished().order_by("-ranked", "-created_at").first()):
        game.deal = deal
        return game
    if first and deal.needs_a_seat and not seated:
        raise Refused("sealed")
    limits.GAMES.spend(player.pk)
    ranked = first and deal.rankable
    return Game.objects.create(player=player, deal=deal, ranked=ranked, expires_at=deal.closes_at if ranked else None)


def start_together(player_ids: Iterable[int], deal: Deal, signal: datetime) -> None:
    """Ranked games on a deal that nobody has played, whose clocks all run from `signal`."""
    Game.objects.bulk_create(
        Game(player_id=player_id, deal=deal, ranked=True, started_at=signal, expires_at=deal.closes_at)
        for player_id in player_ids
    )


def ranked_is_unfinished(player_id: int, deal_id: str) -> bool:
    """While it is, no practice game on the deal starts or takes an action."""
    return Game.objects.unfinished().filter(player=player_id, deal=deal_id, ranked=True).exists()


@transaction.atomic
def play_on(player: Player, deal: Deal, actions: Sequence[rules.Action], at: int) -> Game:
    """A practice game that has already made the first `at` of `actions`, which the player must be allowed to see."""
    hold(player)
    if ranked_is_unfinished(player.pk, deal.pk):
        raise Refused("ranked_unfinished")
    limits.GAMES.spend(player.pk)
    played = rules.Game.start(deal.cards).replay(actions[:at])
    if at != played.seq or played.status is not rules.Status.PLAYING:
        raise Refused("bad_position")
    game = Game.objects.create(player=player, deal=deal, ranked=False, **counts_of(played))
    Step.objects.bulk_create(
        Step(game=game, seq=seq, action=encode_action(action), at_ms=0) for seq, action in enumerate(actions[:at])
    )
    return game
