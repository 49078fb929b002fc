"""A match's page, which is its lobby and its result, and the rating boards."""

from dataclasses import asdict

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS
from spiderhub.accounts.house_bots import TRANSLATED_NAMES
from spiderhub.accounts.identity import current_player
from spiderhub.api.json_views import Suits, read_query
from spiderhub.challenges.models import Challenge
from spiderhub.challenges.standings import Standings
from spiderhub.leaderboards import paging
from spiderhub.leaderboards.scoring import Period
from spiderhub.leaderboards.views.pages import PERIOD_NAMES
from spiderhub.matches import api, pairing, ratings, skill
from spiderhub.play import sealing
from spiderhub.realtime.pages import Live


class SuitChoice(msgspec.Struct):
    suits: Suits = 1


def match_page(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    """What a match's link leads to. Its table fetches this too, for the verdict."""
    standings = Standings.of(challenge)
    challenge, state = standings.challenge, standings.to_json(request.user.pk)
    own = next((entry for entry in state["entries"] if entry["you"]), None)
    context = {
        "challenge": challenge,
        "state": state,
        "suits": challenge.deal.suits,
        "minutes": pairing.MINUTES[challenge.deal.suits],
        "seated": standings.is_seated(request.user.pk),
        "own": own,
        "rival": own and next((entry for entry in state["entries"] if not entry["you"]), None),
        "winner": next((entry for entry in state["entries"] if entry.get("result") == "won"), None),
        "drawn": any(entry.get("result") == "drawn" for entry in state["entries"]),
        "unsealed": not sealing.is_sealed(challenge.deal, current_player(request)),
        "live": Live([challenge.topic], [challenge.closes_at]),
    }
    return render(request, "matches/match.html", context)


def _board_address(period: Period | None, suits: int) -> str:
    return reverse("leaderboards:period", query={**({"period": period.value} if period else {}), "suits": suits})


@never_cache
@require_safe
def board(request: HttpRequest) -> HttpResponse:
    board = api.board_for(request, read_query(request, SuitChoice).suits)
    page = paging.for_page(request, board)
    # Asking for any match would only open the one that the player has yet to finish.
    match = pairing.current(player) if (player := current_player(request)) else None
    in_play = match if match and not (match.in_lobby or getattr(match, "played", False)) else None
    kept = {name: 1 for name, on in asdict(board.filters).items() if on}
    context = page | {
        "in_play": in_play,
        "period_tabs": [(label, _board_address(period, board.suits), False) for period, label in PERIOD_NAMES.items()],
        "suit_tabs": [
            (each, reverse("matches:ratings", query={"suits": each, **kept}), each == board.suits)
            for each in SUIT_COUNTS
        ],
        "board": board,
        "suits": board.suits,
        "minutes": pairing.MINUTES[board.suits],
        "apart": board.you if board.you and board.you.rank and board.you not in page["rows"] else None,
        "bots": [
            (level, name, skill.of_bot(board.suits, level).points) for level, name in reversed(TRANSLATED_NAMES.items())
        ],
        "live": Live([ratings.ratings_topic(board.suits), *([in_play.topic] if in_play else [])]),
    }
    return render(request, "matches/ratings.html", context)
