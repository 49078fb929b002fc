"""Made-up results, posted as real ones are. This runs in the server's shell."""

import random
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction
from django.utils import timezone

from spiderhub.accounts.models import Player
from spiderhub.accounts.sessions import new_session
from spiderhub.clubs.models import Club, Member
from spiderhub.core.ids import new_id
from spiderhub.deals import days, generation, stock
from spiderhub.deals.models import Deal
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
    _analyse()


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


def _analyse() -> None:
    _vacuum()


def fill_clubs(sizes: dict[str, int]) -> None:
    """Bring clubs of one member up to these sizes, on the last of 31 days that all the newcomers have played."""
    deal, now, dice = Deal.objects.get(day=days.today()), timezone.now(), random.Random(0)
    boards, first = [deal.pk], days.today() - timedelta(days=30)
    with transaction.atomic():
        for ago in range(1, 31):
            deal.pk, deal.name, deal.day = new_id(), f"copy {ago}", days.today() - timedelta(days=ago)
            deal.save(force_insert=True)
            boards.append(deal.pk)
        names = (f"member {number}" for number in range(max(sizes.values()) - 1))
        players = Player.objects.bulk_create(Player(username=name, name_key=name, is_guest=True) for name in names)
        rest = {"band": 0, "sort": 0, "at": now, "marks": 1, "played": 1, "wins": 0}
        Entry.objects.bulk_create(
            Entry(board=board, player=player, points=dice.randrange(220), **rest)
            for board in boards
            for player in players
        )
        Club.objects.update(first_day=first, last_day=days.today(), dropped=3)
        for club, size in sizes.items():
            Member.objects.bulk_create(
                Member(club_id=club, player=each, name=each.username) for each in players[: size - 1]
            )
    _vacuum()


def _vacuum() -> None:
    if connection.vendor == "postgresql":
        # As autovacuum would have done while so many arrived.
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
