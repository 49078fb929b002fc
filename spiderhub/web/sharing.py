"""A result to share, with the link that lets its reader play."""

from django.http import HttpRequest

from spiderhub.challenges.models import Challenge
from spiderhub.leaderboards.boards import Board
from spiderhub.leaderboards.sharing import share_text
from spiderhub.play.models import Game
from spiderhub.web.identity import absolute


def result_to_share(request: HttpRequest, game: Game, board: Board, challenge: Challenge | None) -> str:
    """`challenge` is the one in which the game is an entry. It is the only way into a private deal."""
    page = challenge if challenge and game.deal.private else game.deal
    return share_text(game, board, absolute(request, page.get_absolute_url()))
