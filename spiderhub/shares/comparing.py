"""A player's game beside a shared one."""

from typing import NamedTuple

from spiderhub.accounts.models import Player
from spiderhub.core.head_to_head import Result, ResultWord
from spiderhub.play.entries import Counts
from spiderhub.play.models import Game
from spiderhub.shares.models import Share


class Comparison(NamedTuple):
    """For `shares/comparison.html`. `result` is the player's."""

    sender: Player
    theirs: Game
    mine: Game
    result: ResultWord | None


def own_game(share: Share, player: Player) -> Game | None:
    """The player's ranked game on the shared cards, or else their latest that was played from the start."""
    games = player.games.filter(deal=share.game.deal_id, played_on=False)
    return games.order_by("-ranked", "-created_at").first()


def comparison(share: Share, mine: Game | None) -> Comparison | None:
    """Once `mine` has ended on the same cards. On a private deal, only its challenge says who won."""
    theirs = share.game
    if not (mine and mine.has_ended and mine.deal_id == theirs.deal_id):
        return None
    result = Result.by_standing(Counts.of(mine).standing, Counts.of(theirs).standing).word
    return Comparison(share.sender, theirs, mine, None if theirs.deal.private or mine.struck else result)
