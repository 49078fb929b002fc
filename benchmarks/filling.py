"""Made-up results, posted as real ones are. This runs in the server's shell."""

import random

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction
from django.utils import timezone

from spiderhub.accounts.models import Player
from spiderhub.accounts.sessions import new_session
from spiderhub.deals import generation, stock
from spiderhub.leaderboards import updates
from spiderhub.leaderboards.models import Entry
from spiderhub.play.models import Game


def fill(deal_id: str, count: int) -> None:
    """Half are wins in about 130 moves, and the rest gave up along the way. Three in ten are strict."""
    first, now = Player.objects.count(), timezone.now()
    dice = random.Random(first)

    def result(player: Player) -> Game:
        moves, won = max(90, round(dice.gauss(130, 15))), dice.random() < 0.5
        runs, turned = (8, 44) if won else (dice.randrange(4), dice.randrange(10, 44))
        counts = {"seq": moves, "moves": moves, "runs": runs, "turned": turned, "score": 500 - moves + 100 * runs}
        ending = {"status": "won" if won else "resigned", "ended_at": now, "elapsed_ms": dice.randrange(10**5, 10**6)}
        undos = dice.choice([0, 1])
        helped = {"undos": undos, "peeks": undos * (dice.random() < 0.8), "hints": dice.choice([0, 1])}
        return Game(deal_id=deal_id, player=player, ranked=True, board_due=True, **counts, **helped, **ending)

    with transaction.atomic():
        names = (f"player {number}" for number in range(first, first + count))
        players = Player.objects.bulk_create(Player(username=name, name_key=name, is_guest=True) for name in names)
        Game.objects.bulk_create(map(result, players))
    updates.BATCH = 500
    while updates.post_next():
        pass
    # They have no actions to screen.
    Entry.objects.filter(screening_due=True).update(screening_due=False)
    _vacuum()


def stock_for_matches() -> None:
    """As many one-suit deals as a site at rest has."""
    for _ in range(stock.UNSHORTENED_IN_STOCK):
        generation.generate(stock.spec_for_stock(1, private=True, shortened=False), None)


def sign_in(count: int) -> None:
    """Print a session's key for each of the newest players."""
    for player in Player.objects.order_by("-pk")[:count]:
        session = new_session(player, SessionStore())
        session.create()
        print(session.session_key)


def _vacuum() -> None:
    if connection.vendor == "postgresql":
        # As autovacuum would have done while so many arrived.
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
