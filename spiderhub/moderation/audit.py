"""Checks what is derived against what it is derived from: games against their logs, and the rest against the games."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Count, QuerySet

import game as rules
from spiderhub.accounts.models import Player
from spiderhub.challenges import results
from spiderhub.challenges.models import Challenge
from spiderhub.clubs.models import Season
from spiderhub.leaderboards import entries
from spiderhub.leaderboards.models import Entry, Tally
from spiderhub.matches import ratings, verdicts
from spiderhub.matches.models import Match, Rating, RatingTally
from spiderhub.matches.skill import Skill
from spiderhub.moderation.group_audit import check_season, check_tournament
from spiderhub.moderation.snapshots import snapshot
from spiderhub.play import logs
from spiderhub.play.models import Game, LoggedAction, counts_of
from spiderhub.rivals.audit import check_friendships, check_rivalry
from spiderhub.rivals.models import Rivalry
from spiderhub.tournaments.models import Tournament

ROWS_AT_ONCE = 50

Findings = tuple[int, list[str]]
"""How many games were replayed, and a line for each difference."""


def audit() -> Iterator[Findings]:
    """The findings, a batch at a time. The server may be running."""
    # A player who is leaving is partway through being merged or deleted.
    yield from _in_batches(Player.objects.filter(leaving=False), _check_players)
    yield from _in_batches(Challenge.objects.exclude(finished_at=None), _check_challenges)
    yield from _in_batches(Match.objects.exclude(challenge__finished_at=None), _check_matches)
    yield from _in_batches(Rating.objects.filter(player__leaving=False), _check_ratings)
    yield from _in_batches(Season.objects.filter(stored=True), _check_seasons)
    yield from _in_batches(Tournament.objects.all(), _check_tournaments)
    yield from _in_batches(Rivalry.objects.all(), _check_rivalries)
    with snapshot():
        differences = [*_check_tallies(), *_check_rating_tallies()]
    yield 0, differences


def _in_batches(rows: QuerySet[Any], check: Callable[[Sequence[Any]], Findings]) -> Iterator[Findings]:
    left = rows
    while True:
        with snapshot():
            if not (keys := list(left.order_by("pk").values_list("pk", flat=True)[:ROWS_AT_ONCE])):
                return
            findings = check(keys)
        yield findings
        left = rows.filter(pk__gt=keys[-1])


def _check_players(ids: Sequence[int]) -> Findings:
    games = Game.objects.filter(player__in=ids).select_related("deal", "player", "entry").defer("deal__line")
    behind = {*games.overdue().values_list("pk", flat=True), *games.filter(board_due=True).values_list("pk", flat=True)}
    replayed, found = 0, []
    for game in games.iterator(100):
        replayed += 1
        differences = [*_check_log(game), *(() if game.pk in behind else _check_entry(game))]
        found += [f"game {game.pk}: {difference}" for difference in differences]
    waiting = set(games.filter(board_due=True).values_list("player", flat=True))
    return replayed, [*found, *_check_totals([each for each in ids if each not in waiting]), *check_friendships(ids)]


def _check_log(game: Game) -> Iterator[str]:
    deal, log = game.deal, logs.read_many([game])[game.pk]
    try:
        if rules.shuffle(bytes.fromhex(deal.key), deal.suits) != deal.cards:
            raise ValueError(deal.pk)
    except ValueError:
        yield f"the cards of deal {deal.pk} do not follow from its key"
        return
    if isinstance(log, logs.Damaged):
        yield str(log)
        return
    if LoggedAction.objects.filter(game=game, seq__gte=game.seq).exists():
        yield f"its log goes on past its {game.seq} actions"
    played, clock = rules.Game.start(deal.cards), 0
    for action, at_ms in zip(*log, strict=True):
        if at_ms < clock:
            yield f"the clock runs backwards at action {played.seq}"
        try:
            played, clock = played.apply(action), at_ms
        except rules.Illegal:
            yield f"action {played.seq} breaks the rules"
            return
    if game.status == rules.Status.EXPIRED:
        played = played.expire()
    yield from _compare(game, counts_of(played) | {"elapsed_ms": clock}, "its log gives")


def _check_entry(game: Game) -> Iterator[str]:
    entry: Entry | None = getattr(game, "entry", None)
    if not entries.is_listed(game):
        if entry:
            yield "it is on the board, and should not be"
    elif not entry:
        yield "it is missing from the board"
    else:
        for difference in _compare(entry, entries.entry_for(game)._asdict(), "the game gives"):
            yield f"on the board, {difference}"


def _check_totals(ids: Sequence[int]) -> Iterator[str]:
    stored, right = entries.stored_totals(ids), entries.summed(ids)
    for board, player_id in sorted(stored.keys() | right.keys()):
        entry, total = stored.get((board, player_id)), right.get((board, player_id))
        if entry and total:
            differences = list(_compare(entry, total._asdict(), "their results give"))
        else:
            differences = ["they are on it with no result" if entry else "they are missing from it"]
        yield from (f"board {board}, player {player_id}: {difference}" for difference in differences)


def _check_challenges(codes: Sequence[str]) -> Findings:
    challenges = Challenge.objects.filter(pk__in=codes)
    return 0, [f"challenge {each.pk}: {difference}" for each in challenges for difference in _check_results(each)]


def _check_results(challenge: Challenge) -> Iterator[str]:
    stored = results.stored(challenge)
    if [entry.place for entry in stored] != [entry.place for entry in results.placed(stored, challenge)]:
        yield "its places do not follow from its results"
    games = Game.objects.select_related("deal").in_bulk([entry.game_id for entry in stored if entry.game_id])
    for entry in stored:
        if game := games.get(entry.game_id):
            try:
                right = results.counts_after(game, entry.seq)._replace(hints=entry.counts.hints)
            except (logs.Damaged, rules.Illegal, rules.Malformed):
                continue  # The game's own check reports it.
            for difference in _compare(entry.counts, right._asdict(), "its log gives"):
                yield f"for game {game.pk}, {difference}"


def _check_tallies() -> Iterator[str]:
    boards = Tally.objects.values_list("board", flat=True).union(Entry.objects.values_list("board", flat=True))
    for board in boards.iterator():
        counted = Entry.objects.filter(board=board).values_list("band", "marks").annotate(Count("pk"))
        tallies = Tally.objects.filter(board=board).exclude(count=0).values_list("band", "marks", "count")
        if set(counted) != set(tallies):
            yield f"board {board}: the counts that ranks come from differ from its entries"


def _check_matches(codes: Sequence[str]) -> Findings:
    matches = Match.objects.filter(pk__in=codes).select_related("challenge").prefetch_related("sides")
    return 0, [f"match {match.pk}: {difference}" for match in matches for difference in _check_sides(match)]


def _check_sides(match: Match) -> Iterator[str]:
    sides, rows = list(match.sides.all()), results.stored(match.challenge)
    for side in sides:
        counts = match.rated and side.rating_id is not None
        if side.rating_id and (side.number is not None) + side.due != counts:
            yield f"it {'does not count once' if counts else 'counts'} in rating {side.rating_id}"
    if match.void:
        return
    if len(sides) != 2 or len(rows) != 2:
        yield "it is decided, and has not two sides and two results"
    else:
        # A later strike changes the places, and never the score.
        then = [
            row._replace(struck=side.struck) for side, row in zip(sides, verdicts.in_order_of(sides, rows), strict=True)
        ]
        placed = results.placed(sorted(then, key=lambda row: row.counts.standing), match.challenge)
        one, other = (row.place for row in verdicts.in_order_of(sides, placed))
        if [side.score for side in sides] != [verdicts.score_of(one, other), verdicts.score_of(other, one)]:
            yield "its scores do not follow from its results"


def _check_seasons(ids: Sequence[int]) -> Findings:
    found = Season.objects.filter(pk__in=ids)
    return 0, [f"club {each.club_id}, {each}: {difference}" for each in found for difference in check_season(each)]


def _check_tournaments(codes: Sequence[str]) -> Findings:
    found = Tournament.objects.filter(pk__in=codes)
    return 0, [f"tournament {each.pk}: {difference}" for each in found for difference in check_tournament(each)]


def _check_rivalries(ids: Sequence[int]) -> Findings:
    found = Rivalry.objects.filter(pk__in=ids)
    return 0, [f"{each}: {difference}" for each in found for difference in check_rivalry(each)]


def _check_ratings(ids: Sequence[int]) -> Findings:
    found = Rating.objects.filter(pk__in=ids).select_related("player")
    return 0, [f"rating {rating.pk}: {difference}" for rating in found for difference in _check_history(rating)]


def _check_history(rating: Rating) -> Iterator[str]:
    """Each match must begin where the last one ended. None is recomputed, since the library's arithmetic may change."""
    skill, count = Skill(), 0
    for count, side in enumerate(rating.sides.exclude(number=None).order_by("number"), 1):
        if (side.number, side.mu_before) != (count, skill.mu):
            yield f"match {side.match_id} does not follow on from the one before it"
        skill = side.skill_after
    right = {"matches": count, "points": skill.points, "listing": ratings.listing_for(rating, rating.player)}
    yield from _compare(rating, skill._asdict() | right, "its matches give")


def _check_rating_tallies() -> Iterator[str]:
    key = ("suits", "listing", "points")
    counted = Rating.objects.exclude(listing="").values_list(*key).annotate(Count("pk"))
    for suits in sorted(
        {row[0] for row in set(counted) ^ set(RatingTally.objects.exclude(count=0).values_list(*key, "count"))}
    ):
        yield f"ratings in {suits} suits: the counts that ranks come from differ from the ratings"


def _compare(row: object, right: Mapping[str, Any], source: str) -> Iterator[str]:
    for name, value in right.items():
        if getattr(row, name) != value:
            yield f"{name} is {getattr(row, name)}, but {source} {value}"
