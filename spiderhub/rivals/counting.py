"""What counts in a tally, and who won it. Nothing here reads what is stored of tallies, or writes anything."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from itertools import takewhile
from typing import Any, NamedTuple

from django.db.models import Count, Q

from spiderhub.challenges import results
from spiderhub.challenges.models import Challenge, Kind, Result
from spiderhub.core import head_to_head
from spiderhub.matches.models import VOID
from spiderhub.play.entries import Counts, standing
from spiderhub.play.models import WITH_A_MOVE, Game
from spiderhub.rivals.models import NEVER

Deals = Collection[str] | None
"""The ids of some deals, or None for all."""

FINISHED = WITH_A_MOVE & Q(ended_at__isnull=False, struck=False)
"""Games that are a result to meet."""

# A match's game with no move loses it. In any other challenge it has no place, and so meets nobody.
_STORED = Q(challenge__kind=Kind.FRIENDS, place__isnull=False) | (
    Q(challenge__kind=Kind.MATCH) & ~Q(challenge__match__unrated__in=VOID)
)


class Pair(NamedTuple):
    """A `Rivalry`'s key and players."""

    pk: int
    first_id: int
    second_id: int


class Values(NamedTuple):
    """A `Meeting`'s columns."""

    rivalry_id: int
    deal_id: str
    challenge_id: str | None
    at: datetime
    result: int
    first_game: str
    first_runs: int
    first_turned: int
    first_moves: int
    second_game: str
    second_runs: int
    second_turned: int
    second_moves: int


class _Contest(NamedTuple):
    """Where a pair share several on one deal, the least counts: the daily, or else the oldest challenge."""

    deal_id: str
    made_at: datetime = NEVER
    challenge_id: str | None = None


class _Entry(NamedTuple):
    player_id: int
    contest: _Contest
    merit: tuple[int, ...]
    """The lesser is the better, within one contest."""
    ended_at: datetime
    shown: tuple[str, int, int, int]
    """Its game, runs, cards turned and moves."""


def players_in(pairs: Collection[Pair]) -> set[int]:
    return {player for pair in pairs for player in (pair.first_id, pair.second_id)}


def meetings_of(pairs: Collection[Pair], deals: Deals = None) -> set[Values]:
    """These pairs' meetings, as the games and the challenges' results give them now."""
    players = players_in(pairs)
    entries = defaultdict[int, dict[_Contest, _Entry]](dict)
    for source in (_in_dailies, _in_open_challenges, _in_closed_challenges):
        for entry in source(players, deals):
            entries[entry.player_id].setdefault(entry.contest, entry)
    met: dict[tuple[int, str], Values] = {}
    for pair in pairs:
        firsts, seconds = entries[pair.first_id], entries[pair.second_id]
        for contest in sorted(firsts.keys() & seconds.keys()):
            met.setdefault((pair.pk, contest.deal_id), _meeting(pair, firsts[contest], seconds[contest]))
    return set(met.values())


def streak_of(latest_first: Sequence[int]) -> int:
    """A draw ends a streak, and begins none."""
    return sum(takewhile(lambda result: result == latest_first[0], latest_first))


def _meeting(pair: Pair, first: _Entry, second: _Entry) -> Values:
    result = head_to_head.Result.by_standing(first.merit, second.merit).value
    contest, at = first.contest, max(first.ended_at, second.ended_at)
    return Values(pair.pk, contest.deal_id, contest.challenge_id, at, result, *first.shown, *second.shown)


def _on(field: str, deals: Deals) -> Q:
    return Q() if deals is None else Q((f"{field}__in", deals))


def _in_dailies(players: set[int], deals: Deals) -> Iterator[_Entry]:
    games = Game.objects.filter(
        FINISHED, _on("deal", deals), player__in=players, player__is_bot=False, ranked=True, deal__day__isnull=False
    )
    rows: Any = games.values_list("player", "deal", "ended_at", "pk", "runs", "turned", "moves")
    for player, deal, at, *shown in rows:
        yield _Entry(player, _Contest(deal), standing(*shown[1:]), at, tuple(shown))


def _in_open_challenges(players: set[int], deals: Deals) -> Iterator[_Entry]:
    """A match counts only once it has closed, since until then it may become void."""
    seated = Challenge.objects.unfinished().among_friends().filter(_on("deal", deals), taken__player__in=players)
    for challenge in seated.alias(players=Count("taken")).filter(players__gt=1):
        contest = _Contest(challenge.deal_id, challenge.created_at, challenge.pk)
        games = results.games_of(challenge).filter(FINISHED, player__in=players, player__is_bot=False)
        for player, game, at, *values in games.values_list("player", "pk", "ended_at", *Counts._fields):
            counts = Counts._make(values)
            shown = game, counts.runs, counts.turned, counts.moves
            yield _Entry(player, contest, results.merit(counts, challenge), at, shown)


def _in_closed_challenges(players: set[int], deals: Deals) -> Iterator[_Entry]:
    """A merge can leave a player two results in one challenge. That of their ranked game comes first."""
    stored = Result.objects.filter(
        _STORED, _on("challenge__deal", deals), player__in=players, player__is_bot=False, struck=False
    )
    columns = ("challenge__deal", "challenge__created_at", "challenge", "challenge__closes_at", "game__ended_at")
    rows = stored.exclude(game=None).order_by("-game__ranked", "position")
    for player, place, deal, made_at, code, closed_at, at, *shown in rows.values_list(
        "player", "place", *columns, "game", "runs", "turned", "moves"
    ):
        merit = head_to_head.standing_of_place(place)
        yield _Entry(player, _Contest(deal, made_at, code), merit, min(at or closed_at, closed_at), tuple(shown))
