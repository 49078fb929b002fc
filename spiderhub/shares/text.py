"""A result as text to paste into a chat. It holds counts alone, so it spoils nothing."""

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import Status
from game.table import RUNS_TO_WIN
from spiderhub.challenges.standings import Placing
from spiderhub.leaderboards.boards import Board
from spiderhub.play.models import Game
from spiderhub.play.wording import outcome

_SUIT_MARKS = {1: "♠", 2: "♠♥", 4: "♠♥♦♣"}


def share_text(game: Game, board: Board | None, placing: Placing | None, link: str) -> str:
    """Four lines: the deal, the runs, the result and the link. A casual game has no `board`."""
    deal = game.deal
    suits = ngettext("%(count)d suit", "%(count)d suits", deal.suits) % {"count": deal.suits}
    title = [settings.SITE_NAME, *([deal.day.isoformat()] if deal.day else []), f"{suits} {_SUIT_MARKS[deal.suits]}"]
    if not game.ranked:
        title.append(_("casual") if deal.casual else _("practice"))
    runs = "🟩" * game.runs + "⬜" * (RUNS_TO_WIN - game.runs) + (" 🕸️" if game.status == Status.WON else "")
    timed = placing is not None and placing.challenge.policy.time_counts
    facts = [outcome(game, game.elapsed_ms if timed else None)]
    if game.hints:
        facts.append(ngettext("%(count)d hint", "%(count)d hints", game.hints) % {"count": game.hints})
    if game.ranked and not deal.private and board and board.you and board.you.rank and board.total > 1:
        facts.append(_rank(board.you.rank, board.total))
    if placing and placing.place and placing.placed > 1:
        among_friends = _("%(rank)d of %(total)d in the challenge") % {"rank": placing.place, "total": placing.placed}
        place = _rank(placing.place, placing.placed) if deal.private else among_friends
        facts.append(_("%(place)s so far") % {"place": place} if placing.challenge.is_open else place)
    return "\n".join([" · ".join(title), runs, " · ".join(facts), link])


def _rank(rank: int, total: int) -> str:
    return _("rank %(rank)d of %(total)d") % {"rank": rank, "total": total}
