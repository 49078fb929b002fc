"""Boards filled with made-up results, for pages that need more players than a test has time to play."""

from django.utils import timezone

from spiderhub.accounts.models import Player
from spiderhub.play.models import Game
from tests.spiderhub.people import post_all


def add_result(deal_id, name, moves, *, guest=False, **counts):
    """A ranked win, unless `counts` say otherwise."""
    player = Player.objects.filter(username=name).first() or Player.objects.create_user(name, is_guest=guest)
    won = {"status": "won", "runs": 8, "turned": 44, "score": 1300 - moves, "elapsed_ms": 61_000}
    ended = {"ranked": True, "seq": moves, "moves": moves, "ended_at": timezone.now(), "board_due": True}
    return Game.objects.create(deal_id=deal_id, player=player, **(won | ended | counts))


def add_crowd(deal_id, moves):
    """One winner for each number of moves, named for it."""
    for count in moves:
        add_result(deal_id, f"Player {count}", count)
    post_all()
