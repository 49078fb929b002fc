"""Actions that lead a game to a position that a test needs."""

import game as rules
from spiderhub.deals.models import Deal
from tests.spiderhub.people import UNDO


def slip(game):
    """The start of its winning line, up to a move that shows no card, and an undo of that move."""
    deal = Deal.objects.get(pk=game["deal"]["id"])
    played = rules.Game.start(deal.cards)
    for action in deal.winning_line:
        if not (played := played.apply(action)).undo_peeks:
            break
    return [*deal.line[: played.seq], UNDO]
