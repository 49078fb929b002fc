"""Keeps the tallies in step with the games and the friendships.

Whatever may change a result adds a `Recount` in the same transaction, and a new friendship adds a `Rivalry` that is
due. A job does both kinds of work, and so does a reader who cannot wait for it. A ban changes nothing that is stored:
readers leave a banned player out.

A recount replaces one player's meetings on one deal with what `counting` gives, and moves each tally by the difference.
So the work for a finished game grows with its player's friends, and not with their history.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.signals import m2m_changed
from django.dispatch import receiver

from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing, results
from spiderhub.challenges.models import Challenge, Kind, Seat
from spiderhub.core import locks
from spiderhub.core.expressions import NOW
from spiderhub.leaderboards import updates as boards
from spiderhub.play import ending
from spiderhub.play.models import Game
from spiderhub.realtime.pubsub import pubsub
from spiderhub.rivals import counting, storage
from spiderhub.rivals.counting import Pair
from spiderhub.rivals.models import Recount, Rivalry, RivalryQuerySet

BATCH = 100
NEW_AT_ONCE = 20
MEETINGS_AT_ONCE = 1000
"""How many a transaction looks at, unless one recount has more. On SQLite, moves wait meanwhile."""
STEPS_IN_A_REQUEST = 10
"""Of each kind of work. The job does the rest."""

_FRIENDSHIP = Player.friends.through
_READY = Recount.objects.filter(~Exists(Player.objects.filter(pk=OuterRef("guest_id"))))


def mark_due(games: QuerySet[Game]) -> None:
    """Have the tallies look again at these games.

    Players with no friend are not passed over, since a friendship may be on its way to the database.
    """
    _queue(games.values_list("player", "deal"))


def _queue(players_and_deals: Iterable[tuple[int, str]]) -> None:
    if Recount.objects.bulk_create(Recount(player_id=player, deal_id=deal) for player, deal in set(players_and_deals)):
        pubsub.wake_job("rivals")


@receiver(ending.games_ended)
def _games_ended(game_ids: Sequence[str], **kwargs: Any) -> None:
    """Practice counts only where a login has left it a challenge's entry."""
    is_named = Exists(Seat.objects.filter(player=OuterRef("player"), game=OuterRef("pk")))
    mark_due(Game.objects.filter(Q(ranked=True) | is_named, pk__in=game_ids))


@receiver(results.entries_changed)
def _entries_changed(challenge: Challenge, player_ids: Sequence[int], **kwargs: Any) -> None:
    if challenge.kind != Kind.ROUND:
        _queue((player_id, challenge.deal_id) for player_id in player_ids)


@receiver(m2m_changed, sender=_FRIENDSHIP)
def _friends_changed(instance: Player, action: str, pk_set: set[int] | None, **kwargs: Any) -> None:
    own = Rivalry.objects.of(instance.pk)
    if action == "post_add" and pk_set:
        pairs = {(min(instance.pk, other), max(instance.pk, other)) for other in pk_set}
        new = sorted(pairs - set(own.values_list("first", "second")))
        if Rivalry.objects.bulk_create((Rivalry(first_id=a, second_id=b) for a, b in new), ignore_conflicts=True):
            pubsub.wake_job("rivals")
    elif action == "post_remove":
        storage.remove(own.filter(Q(first__in=pk_set) | Q(second__in=pk_set)))
    elif action == "post_clear":
        storage.remove(own)


def count_next() -> bool:
    """Do a batch of each kind of work that no other process is doing, and say whether more may be due."""
    counted = 0
    if _READY.exists():
        with transaction.atomic():
            counted += _recount(locks.claim(_READY.order_by("pk"), BATCH))
    if (new := Rivalry.objects.filter(due=True)).exists():
        with transaction.atomic():
            counted += _count_past([each.pk for each in locks.claim(new, NEW_AT_ONCE)])
    return counted > 0


def _recount(held: list[Recount]) -> int:
    """Do as many of these as one transaction should, and say how many."""
    players = {each.player_id for each in held}
    by_player = defaultdict[int, set[Pair]](set)
    for pair in _pairs(Rivalry.objects.filter(Q(first__in=players) | Q(second__in=players))):
        by_player[pair.first_id].add(pair)
        by_player[pair.second_id].add(pair)
    pairs, deals, done = set[Pair](), set[str](), []
    for each in held:
        if own := by_player[each.player_id]:
            if pairs and len(pairs | own) * len(deals | {each.deal_id}) > MEETINGS_AT_ONCE:
                continue
            pairs |= own
            deals.add(each.deal_id)
        done.append(each.pk)
    if pairs:
        staying = set(locks.rivalries(pair.pk for pair in pairs))
        storage.recount([pair for pair in pairs if pair.pk in staying], deals)
    Recount.objects.filter(pk__in=done).delete()
    return len(done)


def _count_past(held: list[int]) -> int:
    """Count as many of these new rivalries as one transaction should, and say how many."""
    if not (new := _pairs(Rivalry.objects.filter(pk__in=held, due=True).order_by("-pk"))):
        return 0
    played = Game.objects.filter(player__in=counting.players_in(new)).values_list("player").annotate(Count("deal"))
    games, pairs, room = dict(played), [], MEETINGS_AT_ONCE
    for pair in new:
        if room > 0:
            pairs.append(pair)
            room -= max(games.get(pair.first_id, 0), games.get(pair.second_id, 0))
    storage.recount(pairs)
    return Rivalry.objects.filter(pk__in=[pair.pk for pair in pairs]).update(due=False)


def _pairs(rivalries: RivalryQuerySet) -> list[Pair]:
    return list(map(Pair._make, rivalries.values_list(*Pair._fields)))


def _recounts_for(player: int | OuterRef) -> QuerySet[Recount]:
    """The player's friends', and their own if they have a friend."""
    asker: Any = OuterRef(player) if isinstance(player, OuterRef) else player
    friendships = _FRIENDSHIP.objects.filter(from_player=asker)
    is_a_friend = Exists(friendships.filter(to_player=OuterRef("player_id")))
    return _READY.filter(is_a_friend | Q(Exists(friendships), player_id=player))


_PLAYER = OuterRef("pk")
_OVERDUE = Challenge.objects.filter(finished_at=None, closes_at__lte=NOW, failures=0)
IS_BEHIND = Exists(_recounts_for(_PLAYER)) | Exists(Rivalry.objects.of(_PLAYER).filter(due=True))
"""For a query of players: whether `count_for` has anything to do."""
_STATE = Player.objects.annotate(
    behind=IS_BEHIND, expired=Exists(Game.objects.overdue(NOW)), closed=Exists(_OVERDUE.filter(taken__player=_PLAYER))
).values_list("behind", "expired", "closed")


def catch_up(player: Player) -> None:
    """Bring the player's tallies up to date before they are read. It takes one statement when nothing is due."""
    behind, expired, closed = next(iter(_STATE.filter(pk=player.pk)), (False, False, False))
    if expired:
        boards.catch_up(player)
    for challenge in _OVERDUE.filter(taken__player=player)[:STEPS_IN_A_REQUEST] if closed else ():
        finishing.catch_up(challenge)
    if behind or expired or closed:
        count_for(player)


def count_for(player: Player) -> None:
    """Do what is due on the player's tallies, their own newest games first. Waits for a job that holds any of it."""
    recounts = _recounts_for(player.pk).alias(own=Q(player_id=player.pk)).order_by("-own", "-pk")
    for ids in _batches(recounts, BATCH):
        with transaction.atomic():
            held = Recount.objects.in_bulk(locks.recounts(ids))
            _recount([held[pk] for pk in ids if pk in held])
    for ids in _batches(Rivalry.objects.of(player.pk).filter(due=True).order_by("-pk"), NEW_AT_ONCE):
        with transaction.atomic():
            _count_past(locks.rivalries(ids))


def _batches(due: QuerySet[Any], size: int) -> Iterator[list[int]]:
    """The keys of the first rows that are still due, for as long as a request should go on."""
    for _ in range(STEPS_IN_A_REQUEST):
        if not (ids := list(due.values_list("pk", flat=True)[:size])):
            return
        yield ids
