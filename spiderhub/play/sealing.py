"""The one place that decides who may see a deal's hidden cards. Whatever could show them must ask it."""

from spiderhub.accounts.models import Player
from spiderhub.core.errors import Refused
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.play.models import Game


def is_sealed(deal: Deal, player: Player | None) -> bool:
    """A deal that closes is sealed to everyone until it does; any other, until the player's ranked game has ended."""
    if deal.casual:
        return False
    if deal.closes_at is not None or deal.private:
        deal.record_close()
        # A change of the site's time zone can bring back the day of a daily that has closed.
        return not deal.closed or (deal.day is not None and deal.day >= days.today())
    return player is None or not Game.objects.ended().filter(deal=deal, player=player, ranked=True).exists()


def require_unsealed(deal: Deal, player: Player | None) -> None:
    if is_sealed(deal, player):
        raise Refused("sealed")


def require_open_record(game: Game, player: Player | None) -> None:
    """For what shows the whole deck with the game: its record and its review."""
    require_unsealed(game.deal, player)
    if not game.has_ended:
        raise Refused("not_ended")


def require_watchable(game: Game, player: Player | None) -> None:
    """For the views that a game went through. Its own player has seen them already."""
    if player is None or player.pk != game.player_id:
        require_open_record(game, player)
    elif game.starts_in_ms:
        raise Refused("not_started")
