"""A result as text to paste into a chat. It holds counts alone, so it spoils nothing."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import Status
from game.table import RUNS_TO_WIN
from spiderhub.challenges.standings import Placing
from spiderhub.core.links import absolute
from spiderhub.core.text import clock
from spiderhub.leaderboards.boards import Board
from spiderhub.play.models import Game

_SUIT_MARKS = {1: "♠", 2: "♠♥", 4: "♠♥♦♣"}


def rank_to_share(rank: int, total: int) -> str:
    return _("rank %(rank)d of %(total)d") % {"rank": rank, "total": total}


def share_text(game: Game, board: Board, placing: Placing | None, link: str) -> str:
    deal = game.deal
    suits = ngettext("%(count)d suit", "%(count)d suits", deal.suits) % {"count": deal.suits}
    title = [settings.SITE_NAME, *([deal.day.isoformat()] if deal.day else []), f"{suits} {_SUIT_MARKS[deal.suits]}"]
    if not game.ranked:
        title.append(_("practice"))
    moves = (
        _("%(moves)d moves, par %(par)d") if deal.has_par else ngettext("%(moves)d move", "%(moves)d moves", game.moves)
    )
    facts = [moves % {"moves": game.moves, "par": deal.par}, clock(game.elapsed_ms)]
    if game.status == Status.WON:
        facts.insert(0, _("Score %(score)d") % {"score": game.score})
    if game.ranked and board.you and board.you.rank and not deal.private:
        facts.append(rank_to_share(board.you.rank, board.total))
    if placing and placing.place and (deal.private or placing.placed > 1):
        among_friends = _("%(rank)d of %(total)d in the challenge") % {"rank": placing.place, "total": placing.placed}
        place = rank_to_share(placing.place, placing.placed) if deal.private else among_friends
        facts.append(_("%(place)s so far") % {"place": place} if placing.challenge.is_open else place)
    runs = "🟩" * game.runs + "⬜" * (RUNS_TO_WIN - game.runs) + (" 🕸️" if game.status == Status.WON else "")
    return "\n".join([" · ".join(title), runs, " · ".join(facts), link])


def result_to_share(request: HttpRequest, game: Game, board: Board, placing: Placing | None) -> str:
    """With the link that lets its reader play, which for a private deal is its challenge's."""
    page = placing.challenge if placing and game.deal.private else game.deal
    return share_text(game, board, placing, absolute(request, page.get_absolute_url()))
