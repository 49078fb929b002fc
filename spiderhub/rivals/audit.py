"""The audit's checks of tallies, each of which gives a line for every difference, and the repair of what they find."""

from collections.abc import Iterator, Sequence

from django.db import transaction
from django.db.models import F, Q

from spiderhub.accounts.models import Player
from spiderhub.core import locks
from spiderhub.core.head_to_head import Result
from spiderhub.rivals import counting, storage
from spiderhub.rivals.counting import Pair
from spiderhub.rivals.models import NEVER, Recount, Rivalry

_FRIENDS = Player.friends.through.objects.filter(
    to_player__gt=F("from_player"), from_player__leaving=False, to_player__leaving=False
).values_list("from_player", "to_player")
_RIVALS = Rivalry.objects.filter(first__leaving=False, second__leaving=False).values_list("first", "second")


def check_friendships(player_ids: Sequence[int]) -> Iterator[str]:
    """Every two friends have a tally, and no others do."""
    friends, rivals = set(_FRIENDS.filter(from_player__in=player_ids)), set(_RIVALS.filter(first__in=player_ids))
    for first, second in sorted(friends ^ rivals):
        wrong = "are friends, and have no tally" if (first, second) in friends else "have a tally, and are not friends"
        yield f"players {first} and {second}: they {wrong}"


def check_rivalry(rivalry: Rivalry) -> Iterator[str]:
    """Meetings that wait to be counted are no difference. The tally must follow from the stored ones regardless."""
    pair, players = Pair(rivalry.pk, rivalry.first_id, rivalry.second_id), (rivalry.first_id, rivalry.second_id)
    stored = storage.stored_meetings([pair])
    if not rivalry.due and not Player.objects.filter(Q(pk__in=players) | Q(heir__in=players), leaving=True).exists():
        waiting = set(Recount.objects.filter(player_id__in=players).values_list("deal_id", flat=True))
        for deal in sorted({meeting.deal_id for meeting in stored ^ counting.meetings_of([pair])} - waiting):
            yield f"their meeting on deal {deal} differs from what the games give"
    latest_first = sorted(stored, key=lambda meeting: (meeting.at, meeting.deal_id), reverse=True)
    results = [meeting.result for meeting in latest_first]
    right: dict[str, object] = {result.word: results.count(result) for result in Result}
    met_at = latest_first[0].at if stored else NEVER
    for name, value in (right | {"streak": counting.streak_of(results), "met_at": met_at}).items():
        if getattr(rivalry, name) != value:
            yield f"{name} is {getattr(rivalry, name)}, but their meetings give {value}"


def repair() -> int:
    """Have each tally that fails a check counted again from the games, and say how many. The server may be running."""
    pairs = set(_FRIENDS.all()) ^ set(_RIVALS.all())
    pairs |= {(each.first_id, each.second_id) for each in Rivalry.objects.all() if any(check_rivalry(each))}
    for first, second in pairs:
        _start_again(first, second)
    return len(pairs)


@transaction.atomic
def _start_again(first: int, second: int) -> None:
    """As for new friends. A recount would not do: it moves a tally only by what has changed in its meetings."""
    locks.players([first, second])
    storage.remove(Rivalry.objects.between(first, second))
    if _FRIENDS.filter(from_player=first, to_player=second).exists():
        Rivalry.objects.create(first_id=first, second_id=second)
