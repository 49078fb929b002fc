"""The rows of a site that has run for two years, inserted in bulk. This runs in the server's shell, on PostgreSQL.

One deal holds most of the games, and one player has 5,000 of them, which misleads the query planner. So read the plan
of a new query here. Two things lead to a bad plan: `first()`, which orders by id, and a second index on games that
begins with the player.
"""

import random
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from game.cards import SUIT_COUNTS
from spiderhub.accounts.models import Player
from spiderhub.challenges.models import Challenge, Invitation, Kind, Result, Seat
from spiderhub.clubs.models import Club, Member
from spiderhub.core.ids import new_id
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import scoring, updates
from spiderhub.leaderboards.models import Entry, Mark, Tally
from spiderhub.matches.models import Listing, Match, Rating, RatingTally, Side
from spiderhub.play.models import Game
from spiderhub.tournaments.models import Entrant, Tournament

PLAYERS = 100_000
DAYS, CASUAL_GAMES, CASUAL_DEALS, CONTESTS = 700, 1900, 500, 1000
"""One player has played three dailies on each of these days, these casual games, and these challenges and matches."""

_FIRST_ID = 1_000_000
_PLAYER = f"{_FIRST_ID} + n"
_MOVES = "90 + n % 29 + n % 31 + n % 23"


def _copy(row: Model | None, count: int, **columns: str) -> None:
    """Insert copies of a row. `columns` are SQL, in which `n` numbers the copies from 1."""
    assert row
    meta, quoted = row._meta, connection.ops.quote_name
    names = [str(field.column) for field in meta.concrete_fields if field.column in columns or not field.primary_key]
    values = [columns.get(name, quoted(name)).replace("%", "%%") for name in names]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {meta.db_table} ({', '.join(map(quoted, names))}) SELECT {', '.join(values)} "
            f"FROM {meta.db_table}, generate_series(1, %s) AS n WHERE {meta.pk.column} = %s",
            [count, row.pk],
        )


def _key(prefix: str, number: str = "n") -> str:
    return f"'{prefix}' || ({number})"


def _add_crowd(deal: Deal, game: Game) -> None:
    """Every player has won today's daily. A fifth have a rating and a challenge, and some a club or a tournament."""
    name = _key("player ")
    names = {"username": name, "name_key": name, "shown_skeleton": name, "folded_skeleton": name}
    _copy(Player.objects.filter(is_guest=True).first(), PLAYERS, id=_PLAYER, friend_code=_key("f"), **names)
    _copy(Session.objects.first(), PLAYERS, session_key=_key("session"))
    won = {"status": "'won'", "runs": "8", "turned": "44", "moves": _MOVES, "seq": _MOVES, "hints": "n % 2"}
    _copy(game, PLAYERS, id=_key("g"), player_id=_PLAYER, elapsed_ms="100000 + n", packed="true", **won)
    each = {"player_id": _PLAYER, "screening_due": "false"}
    place = {"band": _MOVES, "sort": f"(({_MOVES})::bigint << 40) + 100000 + n", "marks": f"{Mark.HINT} * (n % 2)"}
    _copy(game.entry, PLAYERS, game_id=_key("g"), **each, **place)
    for period in scoring.Period:
        board = scoring.period_board(period, days.today(), deal.suits, Mark(0), bots=False)
        total = Entry.objects.filter(board=board).first()
        _copy(total, PLAYERS, points="n % 128", band="-(n % 128)", sort="-(n % 128)", **each)

    some, past = PLAYERS // 5, "created_at - interval '30 days'"
    rating = {"points": "1000 + n % 499 + n % 503", "sigma": "80", "listing": f"'{Listing.PEOPLE}'"}
    _copy(Rating.objects.first(), some, player_id=_PLAYER, **rating)
    ended = Challenge.objects.among_friends().exclude(finished_at=None).first()
    _copy(deal, some, id=_key("d"), name=_key("private "), day="null", private="true", closed_at="made_at")
    _copy(ended, some, code=_key("c"), deal_id=_key("d"), host_id=_PLAYER, created_at=past, closes_at=past)
    for model in (Seat, Result, Invitation):
        _copy(
            model.objects.first(),
            some,
            challenge_id=_key("c"),
            player_id=_PLAYER,
            taken_at="taken_at - interval '30 days'",
        )
    _copy(Club.objects.first(), some // 20, id=_key("k"), invite=_key("i"))
    _copy(Member.objects.first(), some, club_id=_key("k", "(n + 19) / 20"), player_id=_PLAYER, name=name)
    _copy(Tournament.objects.first(), some // 20, code=_key("t"), ended_at="created_at")
    _copy(Entrant.objects.first(), some, tournament_id=_key("t", "(n + 19) / 20"), player_id=_PLAYER, name=name)

    Tally.objects.all().delete()
    RatingTally.objects.all().delete()
    with connection.cursor() as cursor:
        for tally, table, key in (
            (Tally, Entry, "board, band, marks"),
            (RatingTally, Rating, "suits, listing, points"),
        ):
            cursor.execute(
                f"INSERT INTO {tally._meta.db_table} ({key}, count) "
                f"SELECT {key}, count(*) FROM {table._meta.db_table} GROUP BY {key}"
            )


def _add_history(player: Player, like: Deal) -> None:
    dice, now = random.Random(0), timezone.now()
    cards = {name: getattr(like, name) for name in ("key", "deck", "line", "par")}

    def deal(**fields: Any) -> Deal:
        return Deal(name=new_id(), **({"suits": 1} | cards | fields))

    def game(on: Deal, ago: float) -> Game:
        """One in fifty of the casual games was never finished."""
        at, moves = now - timedelta(days=ago), dice.randrange(100, 200)
        counts = {"seq": moves, "moves": moves, "score": 1300 - moves, "elapsed_ms": 3000 * moves}
        if not (on.casual and dice.random() < 0.02):
            counts |= {"status": dice.choice(["won", "resigned"]), "ended_at": at, "packed": True}  # type: ignore[dict-item]
        return Game(player=player, deal=on, ranked=not on.casual, created_at=at, started_at=at, **counts)

    closed, start = {"closes_at": now, "closed_at": now}, 10
    dailies = {
        deal(suits=suits, day=days.today() - timedelta(days=ago), **closed): ago
        for ago in range(start, start + DAYS)
        for suits in SUIT_COUNTS
    }
    casual = [deal(casual=True, grade="easy") for _ in range(CASUAL_DEALS)]
    private = [deal(private=True, **closed) for _ in range(CONTESTS)]
    Deal.objects.bulk_create([*dailies, *casual, *private])
    contests = [game(each, start + DAYS * dice.random()) for each in private]
    others = [game(dice.choice(casual), start + DAYS * dice.random()) for _ in range(CASUAL_GAMES)]
    Game.objects.bulk_create([*(game(*each) for each in dailies.items()), *contests, *others])

    challenges = Challenge.objects.bulk_create(
        Challenge(
            deal=each.deal,
            friendly=False,
            seats=2,
            seats_offered=2,
            **dict.fromkeys(["created_at", "closes_at", "finished_at"], each.created_at),
            **({"kind": Kind.MATCH, "race": True, "starts_at": each.created_at} if number % 2 else {"host": player}),
        )
        for number, each in enumerate(contests)
    )
    Seat.objects.bulk_create(Seat(challenge=each, player=player, taken_at=each.created_at) for each in challenges)
    matches = Match.objects.bulk_create(Match(challenge=each, suits=1, waiting=False) for each in challenges[1::2])
    Side.objects.bulk_create(
        Side(match=match, player=player, game=played.pk, mu=1500, sigma=80, score=dice.choice([0, 1]))
        for match, played in zip(matches, contests[1::2], strict=True)
    )
    player.games.filter(ranked=True).update(board_due=True)
    while updates.post_next():
        pass


def fill(player: Player, daily: Game) -> None:
    """`daily` is the player's result today. The site needs a row of each kind to copy."""
    with transaction.atomic():
        _add_history(player, daily.deal)
        _add_crowd(daily.deal, daily)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
