"""A result as text to paste into a chat. It holds counts alone, so it spoils nothing."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import Status
from game.table import RUNS_TO_WIN
from spiderhub.challenges.models import Challenge
from spiderhub.core.links import absolute
from spiderhub.core.text import clock
from spiderhub.leaderboards.boards import Board
from spiderhub.play.models import Game

_SUIT_MARKS = {1: "♠", 2: "♠♥", 4: "♠♥♦♣"}


def share_text(game: Game, board: Board, link: str) -> str:
    deal = game.deal
    suits = ngettext("%(count)d suit", "%(count)d suits", deal.suits) % {"count": deal.suits}
    title = ["SpiderHub", *([deal.day.isoformat()] if deal.day else []), f"{suits} {_SUIT_MARKS[deal.suits]}"]
    if not game.ranked:
        title.append(_("practice"))
    facts = [_("%(moves)d moves, par %(par)d") % {"moves": game.moves, "par": deal.par}, clock(game.elapsed_ms)]
    if game.status == Status.WON:
        facts.insert(0, _("Score %(score)d") % {"score": game.score})
    if game.ranked and board.you:
        facts.append(_("rank %(rank)d of %(total)d") % {"rank": board.you.rank, "total": board.total})
    runs = "🟩" * game.runs + "⬜" * (RUNS_TO_WIN - game.runs) + (" 🕸️" if game.status == Status.WON else "")
    return "\n".join([" · ".join(title), runs, " · ".join(facts), link])


def result_to_share(request: HttpRequest, game: Game, board: Board, challenge: Challenge | None) -> str:
    """`challenge` is the one in which the game is an entry. It is the only way into a private deal."""
    page = challenge if challenge and game.deal.private else game.deal
    return share_text(game, board, absolute(request, page.get_absolute_url()))
