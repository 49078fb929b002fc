import random
from collections import Counter
from datetime import date, timedelta
from importlib import import_module
from itertools import product

import pytest
from django.apps import apps
from django.db import connection

from spiderhub.accounts.models import Player
from spiderhub.deals import days, lookup
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import scoring, updates
from spiderhub.leaderboards.boards import Board, Filters
from spiderhub.leaderboards.consumers import BoardSocket
from spiderhub.leaderboards.models import Entry, Tally
from spiderhub.leaderboards.scoring import Period
from spiderhub.moderation.strikes import set_struck
from spiderhub.play.models import Game
from spiderhub.players.deleting import delete_player
from spiderhub.players.editing import amend
from tests.spiderhub.people import DEAL, NOON, RESIGN, UNDO, act, differences, give_up, post_all, win, winning_line
from tests.spiderhub.play.lines import slip

EVERY_FILTER = [
    *(Filters(*flags) for flags in product([False, True], repeat=5)),
    *(Filters(bots=True, strict=strict, friends=friends) for strict, friends in product([False, True], repeat=2)),
]


def test_results_stand_by_runs_cards_turned_moves_and_time(person, clock):
    line = winning_line(person().start())

    def finish(*actions, minutes=0):
        game = act(person().start(), actions[0])
        clock.shift(timedelta(minutes=minutes))
        return act(game, *actions[1:])["id"]

    worst_first = [
        finish(DEAL, RESIGN),
        finish(*line[:25], RESIGN),
        finish(*line[:-1], *[UNDO] * (len(line) - 1), RESIGN),
        finish(DEAL, UNDO, *line),
        finish(*line, minutes=10),
        finish(*line),
    ]
    gave_up_at_once, practice = person(), person()
    act(gave_up_at_once.start(), RESIGN)
    act(practice.start(), RESIGN)
    board = gave_up_at_once.board(win(practice.start()))
    assert [(entry["rank"], entry["game"]) for entry in board["entries"]] == list(enumerate(worst_first[::-1], 1))
    assert (board["total"], board["you"], board["next"]) == (6, None, None)
    assert (board["entries"][3]["runs"], board["entries"][3]["turned"]) == (7, 44)


def crowd(players, dailies, dice):
    """Random results with many ties."""
    kinds = [{"is_guest": True}, {"is_guest": True}, {}, {}, {"is_bot": True}]
    people = [Player.objects.create_user(f"p{number}", **dice.choice(kinds)) for number in range(players)]
    Game.objects.bulk_create(
        Game(
            player=player,
            deal=deal,
            ranked=True,
            seq=9,
            runs=(runs := dice.choice([0, 0, 3, 7, 8, 8])),
            turned=44 if runs == 8 else dice.choice([0, 43, 44]),
            status="won" if runs == 8 else "resigned",
            moves=dice.choice([90, 91, 999, 1000, 10_000]),
            undos=(undos := dice.choice([0, 2, 2])),
            peeks=undos and dice.choice([0, 1, 1]),
            hints=dice.choice([0, 0, 1]),
            elapsed_ms=dice.choice([5, 6, 10**10]),
            ended_at=NOON + timedelta(seconds=dice.randrange(3)),
            board_due=True,
        )
        for player, deal in product(people, dailies)
        if dice.random() < 0.9
    )
    people[0].friends.add(*dice.sample(people[1:], players // 3))
    settle_all()
    return people


def settle_all():
    post_all()


def kept(viewer, filters):
    circle = {viewer, *viewer.friends.all()}
    return [
        game
        for game in Game.objects.select_related("player", "deal").filter(struck=False, player__is_active=True)
        if game.player.is_bot == filters.bots
        and not (filters.strict and (game.peeks != 0 or game.hints))
        and not (filters.registered and game.player.is_guest)
        and not (filters.no_undo and game.undos)
        and not (filters.no_hints and game.hints)
        and not (filters.friends and game.player not in circle)
    ]


def test_a_deals_board_agrees_with_a_plain_sort_under_every_filter(db, clock):
    [deal] = lookup.dailies(days.today(), [1])
    people = crowd(130, [deal], random.Random(1))
    for filters in EVERY_FILTER:
        games = kept(people[0], filters)
        games.sort(key=lambda g: (-g.runs, -g.turned, g.moves, g.elapsed_ms, g.ended_at, g.player_id))
        board = Board.of_deal(deal, people[0], filters)
        rows = [row for first in range(1, board.total + 1, 17) for row in board.rows(first, 17)]
        assert [(row.rank, row.entry.game) for row in rows] == list(enumerate(games, 1))
        for row in [] if filters.friends else rows[::19]:
            theirs = Board.of_deal(deal, row.entry.player, filters)
            around = [line.as_row() for line in theirs.lines(first=1000)]
            assert (theirs.you, around) == (row, rows[max(0, row.rank - 3) : row.rank + 2])


def test_period_boards_agree_with_a_plain_sum_as_results_are_struck_and_players_change(db, clock):
    dice = random.Random(2)
    dailies = [lookup.dailies(day, [1])[0] for day in (date(2026, 11, 29), date(2026, 11, 30), date(2026, 12, 6))]
    people = crowd(30, dailies, dice)
    struck = Game.objects.filter(pk__in=dice.sample(sorted(Game.objects.values_list("pk", flat=True)), 12))
    struck.update(struck=True)
    updates.mark_due(struck)
    for player in people[1:9]:
        amend(player, is_active=dice.random() < 0.5, **({"is_guest": False} if player.is_guest else {}))
    delete_player(people[9])
    settle_all()

    spans = {Period.WEEK: dailies[1:], Period.MONTH: dailies[2:], Period.ALL: dailies}
    for (period, counted), filters in product(spans.items(), EVERY_FILTER):
        sums = Counter()
        for game in kept(people[0], filters):
            if game.deal in counted:
                sums[game.player] += scoring.points(game)
        board = Board.of_period(period, date(2026, 12, 1), 1, people[0], filters)
        rows = board.rows()
        assert {row.entry.player: row.entry.points for row in rows} == sums
        assert [row.entry.points for row in rows] == sorted(sums.values(), reverse=True)
        assert (board.total, board.you) == (len(sums), next((r for r in rows if r.entry.player == people[0]), None))
    tallies = {tally.pk: tally.count for tally in Tally.objects.exclude(count=0)}
    assert tallies == Counter(Entry.objects.values_list("board", "band", "marks"))


def test_points_reward_playing_well_on_dailies_alone(asha, bala):
    win(asha.start())
    win(asha.start(suits=1, seed="mango"))
    give_up(bala.start())
    for period in Period:
        board = bala.fetch(f"/api/leaderboards/{period}/1")
        assert [(entry["points"], entry["wins"]) for entry in board["entries"]] == [(224, 1), (0, 0)]
        assert (board["you"]["rank"], board["percentile"]) == (2, 0)
    assert bala.fetch("/api/leaderboards/week/1?day=2026-12-20")["total"] == 0
    assert bala.fetch("/api/leaderboards/week/2")["total"] == 0


@pytest.mark.parametrize(
    ("counts", "new", "old"),
    [
        ({"moves": 200}, 44 + 80 + 50, 10 + 80 + 50),
        ({"moves": 200, "hints": 7}, 44 + 80 + 50 - 7, 10 + 80 + 50),
        ({"moves": 90, "status": "resigned", "runs": 0, "turned": 21}, 21, 10),
        ({"moves": 90, "status": "expired", "runs": 2, "turned": 30, "hints": 60}, 0, 30),
    ],
)
def test_a_daily_earns_by_the_rule_that_its_deal_was_stored_under(counts, new, old):
    counts = {"status": "won", "runs": 8, "turned": 44} | counts
    earned = [scoring.points(Game(deal=Deal(par=100, old_points=kept), **counts)) for kept in (False, True)]
    assert earned == [new, old]


def test_old_games_join_the_strict_boards_only_once_they_are_found_to_have_no_peek(asha, bala, person):
    game = asha.start()
    act(game, *slip(game), RESIGN)
    act(bala.start(), DEAL, UNDO, RESIGN)
    plain = give_up((third := person()).start())
    Game.objects.exclude(pk=plain["id"]).update(peeks=1)

    def listed(query):
        boards = asha.board(game, query), *(asha.fetch(f"/api/leaderboards/{each}/1?{query}") for each in Period)
        [names] = {frozenset(entry["name"] for entry in board["entries"]) for board in boards}
        return names

    everyone = listed("")
    assert listed("strict=1") == listed("no_undo=1") == {third.player.username}
    import_module("spiderhub.play.migrations.0011_count_peeks").count_in(apps, Game.objects.all())
    assert listed("strict=1") == {third.player.username, asha.player.username}
    assert (listed("no_undo=1"), listed(""), differences()) == ({third.player.username}, everyone, [])


def test_a_bot_account_is_ranked_among_bots_and_a_house_bot_nowhere(asha, bala, person):
    house = person()
    games = [each.start() for each in (asha, bala, house)]
    Player.objects.filter(pk=bala.player.pk).update(is_bot=True)
    Player.objects.filter(pk=house.player.pk).update(is_bot=True, house_level=1)
    for game in games:
        give_up(game)
    for player, game, query in ((asha, games[0], ""), (bala, games[1], "bots=1")):
        assert [entry["game"] for entry in player.board(game, query)["entries"]] == [game["id"]]
        detail = player.fetch(f"/api/games/{game['id']}")
        assert (detail["entry"]["rank"], detail["total"]) == (1, 1)
    assert differences() == []


def test_the_strict_board_is_read_from_its_own_index(db):
    """So it costs no more where strict games are few among many."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off")
    first_page = Board("deal").strict._entries.filter(band__gte=90).order_by(*Entry.ORDER).values("pk")[:50]
    assert "entry_strict" in first_page.explain()


@pytest.mark.parametrize("players", [3, 120])
def test_pages_follow_on_with_their_filters_in_a_fixed_number_of_queries(asha, players, django_assert_num_queries):
    game = win(asha.start())
    crowd(players, lookup.dailies(days.today(), [1]), random.Random(3))
    path, ranks = f"/api/deals/{game['deal']['id']}/leaderboard?no_hints=true", []
    while path:
        # A cursor takes one more, to find its rank.
        with django_assert_num_queries(7 + ("after=" in path)):
            page = asha.fetch(path)
        path, ranks = page["next"], ranks + [entry["rank"] for entry in page["entries"]]
    assert ranks == list(range(1, Game.objects.filter(hints=0, player__is_bot=False).count() + 1))


def test_a_reader_posts_only_their_own_part_of_a_long_backlog(asha, person, monkeypatch):
    monkeypatch.setattr(updates, "BATCH", 2)
    for other in (person(), person(), asha):
        game = give_up(other.start())
    assert [person().board(game)["total"], asha.board(game)["you"]["rank"], person().board(game)["total"]] == [0, 1, 3]


def test_a_result_reaches_every_watcher_for_one_load(asha, person, connect, monkeypatch):
    loads, load = [], BoardSocket.load
    monkeypatch.setattr(BoardSocket, "refresh_seconds", 3600)
    monkeypatch.setattr(BoardSocket, "load", lambda argument: loads.append(argument) or load(argument))
    game = asha.start()
    watchers = [connect(person(), f"/ws/deals/{game['deal']['id']}") for _ in range(30)]
    assert {watcher.reply()["total"] for watcher in watchers} == {0}
    give_up(game)
    post_all()
    assert {watcher.reply()["landed"][0]["game"] for watcher in watchers} == {game["id"]}
    assert len(loads) <= 3, "two as the first watcher arrives, and one for the result"


def test_a_tie_goes_as_before_once_the_points_between_are_struck(asha, bala, clock):
    for player in (asha, bala):
        give_up(player.start())
        clock.shift(60)
    clock.shift(24 * 3600)
    later = give_up(asha.start())
    assert asha.fetch("/api/leaderboards/all/1")["you"]["played"] == 2
    set_struck([later["id"]], True)
    assert [player.fetch("/api/leaderboards/all/1")["you"]["rank"] for player in (asha, bala)] == [1, 2]
    assert differences() == []


def test_a_page_leaves_a_closes_backlog_to_the_sweeps_but_for_its_viewers_own_game(asha, person, clock, monkeypatch):
    monkeypatch.setattr(updates, "BATCH", 2)
    game, *_ = [act(player.start(), ["deal"]) for player in (asha, person(), person(), person())]
    clock.move_to("2026-12-26 02:00Z")
    assert (person().get("/").status_code, Game.objects.overdue().count()) == (200, 4)
    assert (asha.board(game)["you"]["status"], Game.objects.overdue().count()) == ("expired", 3)
    post_all()
    assert (asha.board(game)["total"], differences()) == (4, [])
