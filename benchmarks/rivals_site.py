"""Fills a site and times its pages, for `benchmarks.rivals`. This runs in the server's shell."""

import json
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from statistics import median

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from benchmarks.routes import quick_site
from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.play.models import Game
from spiderhub.rivals import updates
from tests.spiderhub.accounts.helpers import registered
from tests.spiderhub.people import Person, give_up, post_all

TIMES = 40


def _add_games(like: Game, players: list[int], deals: list[str]) -> None:
    """A copy of `like` for each player on each deal, a day at a time, with counts that vary."""
    mixed = "(p.id * 7919 + d.par * 104729 + p.id * d.par * 31)"
    columns = {str(field.column): f"g.{field.column}" for field in Game._meta.concrete_fields} | {
        "id": "substr(d.id, 1, 10) || '0' || p.id",
        "player_id": "p.id",
        "deal_id": "d.id",
        "runs": f"{mixed} %% 5",
        "turned": f"{mixed} %% 43",
        "board_due": "d.id = g.deal_id",
        **dict.fromkeys(["created_at", "started_at", "ended_at"], "d.made_at"),
    }
    with connection.cursor() as cursor:
        for deal in deals:
            cursor.execute(
                f"INSERT INTO play_game ({', '.join(columns)}) SELECT {', '.join(columns.values())} "
                f"FROM play_game AS g, deals_deal AS d, accounts_player AS p "
                f"WHERE g.id = %s AND d.id = %s AND p.id IN ({', '.join(map(str, players))})",
                [like.pk, deal],
            )


def _past_dailies(like: Deal, count: int) -> list[str]:
    """Each has a par of its own, which `_add_games` mixes into its results."""

    def daily(ago: int) -> Deal:
        day = days.today() - timedelta(days=ago)
        closed = dict.fromkeys(["closes_at", "closed_at"], days.close_of(day))
        cards = {"key": like.key, "deck": like.deck, "line": like.line, "par": ago, "made_at": days.end_of(day)}
        return Deal(name=Deal.name_for(1, day=day), suits=1, day=day, **cards, **closed)

    return [deal.pk for deal in Deal.objects.bulk_create(map(daily, range(count + 1, 1, -1)))]


def _analyse() -> None:
    """As autovacuum would have done."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def _ms(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def _pages(person: Person, game_id: str, friend_count: int) -> dict[str, str]:
    if len(person.fetch(result := f"/api/games/{game_id}")["rivals"]) != friend_count:
        raise RuntimeError("The result does not list every friend.")
    pair = person.fetch("/api/me/rivals")["rivals"][0]["url"]
    return {"Home": "/", "The result": result, "Friends": "/friends/", "A pair's page": pair}


def _statements(person: Person, address: str) -> int:
    with CaptureQueriesContext(connection) as made:
        if (status := person.get(address).status_code) != 200:
            raise RuntimeError(f"{address} answered {status}.")
    return len(made)


def main(friend_count: int, day_count: int) -> None:
    """Two players with the same past, one with a single friend. All the friends have finished today's daily first."""
    person, _ = quick_site()
    one, many, model = (registered(person(), name) for name in ("Asha", "Meera", "Gauri"))
    like = Game.objects.get(pk=give_up(model.start())["id"])
    with transaction.atomic():
        names = (f"Friend {number}" for number in range(friend_count + 1))
        only, *circle = (each.pk for each in Player.objects.bulk_create(Player(username=n, name_key=n) for n in names))
        _add_games(like, [one.player.pk, many.player.pk, only, *circle], _past_dailies(like.deal, day_count))
        _add_games(like, [only, *circle], [like.deal_id])
    _analyse()
    friends.introduce(one.player, [only])
    work = {"A new friend's past": _ms(updates.count_next)}
    friends.introduce(many.player, circle)
    post_all()
    _analyse()
    games = [give_up(each.start())["id"] for each in (one, many)]
    updates.count_for(one.player)
    work[f"A daily against {friend_count} friends"] = _ms(partial(updates.count_for, many.player))
    post_all()

    sides = [(one, _pages(one, games[0], 1)), (many, _pages(many, games[1], friend_count))]
    found: list[dict[str, tuple[float, int]]] = [{}, {}]
    for name in sides[0][1]:
        # In turns, so that a busy moment slows both alike.
        turns = [[_ms(partial(who.get, pages[name])) for who, pages in sides] for _ in range(TIMES)]
        for figures, times, (who, pages) in zip(found, zip(*turns, strict=True), sides, strict=True):
            figures[name] = median(times), _statements(who, pages[name])
    print(json.dumps([*found, work]))
