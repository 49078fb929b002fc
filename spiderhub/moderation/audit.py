"""Checks what is derived against what it is derived from: a game against its log, the boards against the games."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Count

import game as rules
from spiderhub.accounts.models import Player
from spiderhub.core.snapshots import snapshot
from spiderhub.leaderboards import scoring, updates
from spiderhub.leaderboards.models import Entry, Tally
from spiderhub.play.models import Game, counts_of, decode_action

PLAYERS_AT_ONCE = 50
_ENTRY_FIELDS = ("board", "player_id", "band", "sort", "at", "marks", "points", "played", "wins")


def audit() -> Iterator[tuple[int, list[str]]]:
    """Each step gives how many games it replayed, and a line for each difference. The server may be running."""
    after = 0
    while ids := list(
        Player.objects.filter(pk__gt=after).order_by("pk").values_list("pk", flat=True)[:PLAYERS_AT_ONCE]
    ):
        with snapshot():
            step = _check_players(ids)
        yield step
        after = ids[-1]
    with snapshot():
        differences = list(_check_tallies())
    yield 0, differences


def _check_players(ids: Sequence[int]) -> tuple[int, list[str]]:
    games = Game.objects.filter(player__in=ids).select_related("deal", "player", "entry").defer("deal__line")
    overdue = set(games.overdue().values_list("pk", flat=True))
    totals: defaultdict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    replayed, found = 0, []
    for game in games.iterator(100):
        replayed += 1
        entry: Entry | None = getattr(game, "entry", None)
        differences = list(_check_log(game))
        # The boards are allowed to be behind a game that is waiting to be posted.
        if not game.board_due and game.pk not in overdue:
            differences += _check_entry(game, entry)
        found += [f"game {game.pk}: {difference}" for difference in differences]
        if entry:
            for board in updates.periods_counting(entry, game):
                totals[board, entry.player_id].update(points=entry.points, played=1, wins=entry.wins)
    return replayed, [*found, *_check_totals(ids, totals)]


def _check_log(game: Game) -> Iterator[str]:
    deal, steps = game.deal, list(game.steps.order_by("seq").values_list("seq", "action", "at_ms"))
    try:
        if rules.shuffle(bytes.fromhex(deal.key), deal.suits) != deal.cards:
            raise ValueError(deal.pk)
    except (ValueError, rules.Malformed):
        yield f"the cards of deal {deal.pk} do not follow from its key"
        return
    played, clock = rules.Game.start(deal.cards), 0
    for seq, action, at_ms in steps:
        if seq != played.seq:
            yield f"action {played.seq} is missing"
            return
        if at_ms < clock:
            yield f"the clock runs backwards at action {seq}"
        try:
            played, clock = played.apply(decode_action(action)), at_ms
        except (ValueError, rules.Malformed, rules.Illegal):
            yield f"action {seq} breaks the rules"
            return
    if game.status == rules.Status.EXPIRED:
        played = played.expire()
    yield from _compare(game, counts_of(played) | {"elapsed_ms": clock}, "its log gives")


def _check_entry(game: Game, entry: Entry | None) -> Iterator[str]:
    if not updates.is_listed(game):
        if entry:
            yield "it is on the board, and should not be"
    elif not entry:
        yield "it is missing from the board"
    else:
        right = updates.entry_for(game)
        for difference in _compare(entry, {name: getattr(right, name) for name in _ENTRY_FIELDS}, "the game gives"):
            yield f"on the board, {difference}"


def _check_totals(ids: Sequence[int], totals: dict[tuple[str, int], Counter[str]]) -> Iterator[str]:
    stored = {(entry.board, entry.player_id): entry for entry in Entry.objects.filter(player__in=ids, game=None)}
    for board, player_id in sorted(stored.keys() | totals.keys()):
        entry, total = stored.get((board, player_id)), totals.get((board, player_id))
        if entry and total:
            band, sort = scoring.place_of_points(total["points"])
            differences = list(_compare(entry, {**total, "band": band, "sort": sort}, "their results give"))
        else:
            differences = ["they are on it with no result" if entry else "they are missing from it"]
        yield from (f"board {board}, player {player_id}: {difference}" for difference in differences)


def _check_tallies() -> Iterator[str]:
    boards = Tally.objects.values_list("board", flat=True).union(Entry.objects.values_list("board", flat=True))
    for board in boards.iterator():
        entries = Entry.objects.filter(board=board).values_list("band", "marks").annotate(Count("pk"))
        tallies = Tally.objects.filter(board=board).exclude(count=0).values_list("band", "marks", "count")
        if set(entries) != set(tallies):
            yield f"board {board}: the counts that ranks come from differ from its entries"


def _compare(row: object, right: Mapping[str, Any], source: str) -> Iterator[str]:
    for name, value in right.items():
        if getattr(row, name) != value:
            yield f"{name} is {getattr(row, name)}, but {source} {value}"
