"""How many statements each page and GET route takes, the session's and the player's included."""

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.spiderhub.accounts.helpers import guest, queries, registered
from tests.spiderhub.gets import Life

WHO = ("visitor", "guest", "account")
QUERIES = {
    "/": (1, 8, 8),
    "/accounts/": (0, 32, 32),
    "/accounts/bot/": (0, 4, 5),
    "/accounts/code/": (0, 3, 3),
    "/accounts/data/": (0, 60, 60),
    "/accounts/delete/": (0, 3, 3),
    "/accounts/email/": (0, 2, 3),
    "/accounts/link/": (0, 3, 3),
    "/accounts/link/<token>/": (2, 10, 5),
    "/accounts/login/": (0, 3, 3),
    "/accounts/merge/": (1, 3, 3),
    "/accounts/password/": (0, 2, 3),
    "/accounts/register/": (0, 3, 2),
    "/accounts/reminders/": (0, 5, 5),
    "/accounts/reset/": (0, 3, 3),
    "/accounts/reset/<uidb64>/<token>/": (3, 3, 3),
    "/accounts/reset/sent/": (0, 3, 3),
    "/api/casual/deals": (2, 2, 2),
    "/api/casual/owner": (0, 5, 5),
    "/api/challenges/<code>": (3, 5, 5),
    "/api/clubs/<club_id>": (0, 12, 12),
    "/api/clubs/<club_id>/table.csv": (0, 10, 10),
    "/api/dailies/<day>": (1, 1, 1),
    "/api/deals/<deal_id>/leaderboard": (5, 7, 7),
    "/api/deals/<deal_id>/solution": (1, 3, 3),
    "/api/games/<game_id>": (1, 14, 14),
    "/api/games/<game_id>/compare/<other_id>": (0, 4, 4),
    "/api/games/<game_id>/ghosts": (1, 4, 4),
    "/api/games/<game_id>/lessons": (1, 4, 4),
    "/api/games/<game_id>/record": (3, 5, 5),
    "/api/games/<game_id>/replay": (3, 5, 5),
    "/api/games/<game_id>/review": (2, 4, 4),
    "/api/leaderboards/<period>/<int:suits>": (3, 5, 5),
    "/api/me": (0, 2, 2),
    "/api/me/games": (0, 3, 3),
    "/api/me/recap": (0, 5, 5),
    "/api/me/rivals": (0, 4, 4),
    "/api/me/statistics": (0, 5, 5),
    "/api/openapi.json": (0, 0, 0),
    "/api/push/key": (1, 1, 1),
    "/api/ratings/<int:suits>": (2, 6, 6),
    "/api/shares/<share_code>": (1, 1, 1),
    "/api/tournaments/<code>": (4, 6, 6),
    "/boards/": (3, 8, 8),
    "/boards/?period=all": (4, 7, 7),
    "/c/<code>/": (4, 11, 11),
    "/calendar/": (1, 8, 8),
    "/catalogs/<language:language>.<slug:version>.js": (0, 0, 0),
    "/challenges/new/": (0, 4, 4),
    "/clubs/<club_id>/": (1, 16, 16),
    "/clubs/<club_id>/seasons/<day>/": (1, 11, 11),
    "/clubs/<club_id>/settings/": (1, 8, 8),
    "/clubs/join/<invite>/": (1, 4, 4),
    "/clubs/new/": (0, 3, 3),
    "/deals/<deal_id>/": (3, 8, 8),
    "/deals/<deal_id>/?friends=1": (1, 11, 11),
    "/deals/<deal_id>/?strict=1": (3, 8, 8),
    "/deals/<deal_id>/solution/": (1, 3, 3),
    "/favicon.ico": (0, 0, 0),
    "/friends/": (0, 9, 9),
    "/friends/add/<code>/": (1, 5, 5),
    "/friends/with/<profile_code>/": (0, 9, 9),
    "/games/<game_id>/": (1, 6, 6),
    "/games/<game_id>/compare/<other_id>/": (1, 6, 6),
    "/games/<game_id>/replay/": (1, 3, 3),
    "/games/<game_id>/review/": (1, 3, 3),
    "/games/<game_id>/sender/": (1, 6, 6),
    "/guide/": (0, 3, 3),
    "/guide/fair-play/": (1, 4, 4),
    "/guide/history/": (0, 3, 3),
    "/guide/other-solitaires/": (0, 3, 3),
    "/guide/questions/": (0, 3, 3),
    "/guide/strategy/": (0, 3, 3),
    "/guide/ways/": (0, 3, 3),
    "/language/": (0, 0, 0),
    "/learn/": (0, 0, 0),
    "/logo.<slug:version>.<slug:suffix>": (0, 3, 3),
    "/manifest.<language:language>.json": (0, 0, 0),
    "/me/": (0, 13, 13),
    "/me/?way=daily&outcome=won": (0, 11, 11),
    "/offline/": (0, 0, 0),
    "/offline/learn/": (0, 0, 0),
    "/offline/play/": (0, 0, 0),
    "/pictures/<language:language>/c/<code>.png": (3, 5, 5),
    "/pictures/<language:language>/clubs/<invite>.png": (1, 3, 3),
    "/pictures/<language:language>/s/<share_code>.png": (1, 3, 3),
    "/pictures/<language:language>/t/<code>.png": (1, 3, 3),
    "/play/": (0, 0, 0),
    "/play/1-suit/": (0, 0, 0),
    "/play/2-suits/": (0, 0, 0),
    "/play/4-suits/": (0, 0, 0),
    "/players/<profile_code>/": (11, 14, 14),
    "/privacy/": (0, 3, 3),
    "/ratings/": (2, 8, 8),
    "/ratings/?friends=1": (0, 8, 8),
    "/report/": (1, 4, 4),
    "/robots.txt": (0, 0, 0),
    "/s/<share_code>/": (1, 6, 6),
    "/seeds/": (0, 3, 3),
    "/service-worker.js": (0, 0, 0),
    "/sitemap.xml": (0, 0, 0),
    "/t/<code>/": (5, 9, 9),
    "/t/<code>/screen/": (5, 8, 8),
    "/tournaments/new/": (0, 3, 3),
}
"""For each of `WHO`. A new route that takes a GET needs a row."""


def queries_of(browser, addresses):
    """With nothing due and nothing cached. The first request lets a view store what it does once, such as a review."""
    counts = {}
    for route, address in addresses.items():
        if (asker := browser()).get(address).status_code != 405:
            for cache in caches.all():
                cache.clear()
            with CaptureQueriesContext(connection) as queries:
                assert asker.get(address).status_code < 500, route
            counts[route] = sum("SAVEPOINT" not in query["sql"] for query in queries)
    return counts


@pytest.mark.parametrize("who", WHO)
def test_every_get_has_its_count_of_queries_however_much_there_is_to_show(person, clock, settings, who):
    settings.RATE_LIMITS = False
    life = Life(guest(person(), "Asha") if who == "guest" else registered(person()), person, clock)
    asker = person if who == "visitor" else lambda: life.me
    expected = {route: counts[WHO.index(who)] for route, counts in QUERIES.items()}
    assert queries_of(asker, life.addresses()) == expected
    life.grow(), life.grow()
    assert queries_of(asker, life.addresses()) == expected


def test_a_games_page_looks_for_no_challenge_or_club_of_a_player_who_has_none(asha):
    asha.get(address := asha.start()["url"])
    assert queries(asha, address) == 4


def test_the_busiest_pages_take_at_most_eight():
    assert max(*QUERIES["/"], *QUERIES["/boards/"], *QUERIES["/deals/<deal_id>/"], *QUERIES["/boards/?period=all"]) <= 8
