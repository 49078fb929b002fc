"""Checks and stores the games that devices send, each once."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import Annotated, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone

import game as rules
from game.actions import ActionJson
from game.play import MAX_ACTIONS
from spiderhub.accounts.models import Player
from spiderhub.casual import pool, replaying
from spiderhub.casual.models import Receipt
from spiderhub.core import limits, locks
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal
from spiderhub.play import logs, replays
from spiderhub.play.models import Game, PackedLog, counts_of

LONGEST_CLOCK_MS = 7 * 24 * 3600 * 1000
LONGEST_OFFLINE = timedelta(days=400)
COST_OF_A_GAME = 200
"""Storing one is about as much work as replaying so many actions."""

game_received = Signal()
"""A `game` that was played through the link whose code is `share` is being stored. Sent in that transaction."""

Actions = Annotated[list[ActionJson], msgspec.Meta(max_length=MAX_ACTIONS + 1)]


class SentGame(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9]{16,32}\Z")]
    deal: str
    actions: Actions
    times_ms: list[Annotated[float, msgspec.Meta(ge=0)]]
    ended_at: datetime | None = None
    hints: Annotated[int, msgspec.Meta(ge=0)] = 0
    owner: Annotated[str, msgspec.Meta(max_length=32)] | None = None
    share: Annotated[str, msgspec.Meta(max_length=32)] | None = None


class Checked(NamedTuple):
    """A game that the rules agree with. Replaying is slow for a long one, so it is done before any transaction."""

    sent: SentGame
    deal: Deal
    played: rules.Game
    elapsed_ms: int
    packed: bytes


def check(sent: SentGame) -> Checked:
    deal, times_ms = pool.by_id(sent.deal), _clock(sent.times_ms, len(sent.actions))
    limits.CASUAL_GAMES.check()
    with replays.turn_for(len(sent.actions)):
        limits.CASUAL_GAMES.count(uses=COST_OF_A_GAME + len(sent.actions))
        try:
            played, actions = replaying.replay(deal.cards, sent.actions)
        except replaying.BadLog as error:
            raise Refused("bad_log", detail=str(error)) from None
        elapsed_ms = max(times_ms, default=0)
        if played.status is rules.Status.PLAYING:
            played, actions = played.apply(rules.Resign()), [*actions, rules.Resign()]
            times_ms.append(elapsed_ms)
        return Checked(sent, deal, played, elapsed_ms, logs.pack(logs.Log(actions, times_ms)))


def stored_for(player: Player, client_id: str) -> Game | None:
    """The game that the player sent under this id, or that a guest did who is being merged into them."""
    return Game.objects.filter(Q(player=player) | Q(player__heir=player), receipt__client_id=client_id).first()


def stored_from(browser: str, client_id: str) -> Game | None:
    """The game that this browser sent under this id while it was nobody."""
    games = Game.objects.filter(receipt__client_id=client_id, receipt__browser=browser)
    return games.select_related("player").first() if browser else None


def is_stranded(player: Player) -> bool:
    """Whether this is a guest who shows no sign of having been used since their first game made them."""
    used = player.games.count() > 1 or player.seats.exists() or player.friends.exists()
    return player.is_guest and player.is_active and not (used or player.leaving or player.sign_in_version)


@transaction.atomic
def store(player: Player, checked: Checked, browser: str = "") -> Game:
    """`browser` is given for a new guest. Raises `IntegrityError` if it has just stored this game as another guest."""
    sent, deal, played, elapsed_ms, packed = checked
    locks.player(player)
    if game := stored_for(player, sent.id):
        return game
    ended_at = _believable(sent.ended_at)
    started_at = ended_at - timedelta(milliseconds=elapsed_ms)
    game = Game.objects.create(
        player=player,
        deal=deal,
        ranked=False,
        packed=True,
        hints=min(sent.hints, played.seq),
        elapsed_ms=elapsed_ms,
        created_at=started_at,
        started_at=started_at,
        ended_at=ended_at,
        **counts_of(played),
    )
    PackedLog.objects.create(game=game, data=packed)
    Receipt.objects.create(game=game, client_id=sent.id, browser=browser)
    if sent.share:
        game_received.send(Game, game=game, share=sent.share)
    return game


def _clock(times_ms: Sequence[float], actions: int) -> list[int]:
    if len(times_ms) != actions:
        raise Refused("bad_log", detail=f"times_ms: {len(times_ms)} times for {actions} actions")
    if any(later < earlier for earlier, later in pairwise(times_ms)):
        raise Refused("bad_log", detail="times_ms: the clock runs backwards")
    return [int(min(at_ms, LONGEST_CLOCK_MS)) for at_ms in times_ms]


def _believable(ended_at: datetime | None) -> datetime:
    """A phone's calendar can be far out, which should not cost its player the game."""
    now = timezone.now()
    if ended_at and timezone.is_naive(ended_at):
        ended_at = ended_at.replace(tzinfo=UTC)
    return ended_at if ended_at and now - LONGEST_OFFLINE <= ended_at <= now else now
