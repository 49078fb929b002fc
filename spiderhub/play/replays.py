"""What can be shown of a game once it has been played: its frames and its record."""

from collections.abc import Iterable, Iterator
from typing import Any

import game as rules
from game.records import write_record
from spiderhub.accounts.models import Player
from spiderhub.deals.models import Deal
from spiderhub.play import logs, sealing
from spiderhub.play.models import Game

Frame = dict[str, Any]


def frames(played: rules.Game, log: Iterable[tuple[rules.Action, int | None]]) -> Iterator[Frame]:
    """The view of `played`, then the view after each action. A frame holds only the columns that changed."""
    view = rules.View.of(played.table)
    yield _frame(None, played, view, None, 0)
    for action, at_ms in log:
        played, before = played.apply(action), view
        view = rules.View.of(played.table)
        yield _frame(action, played, view, before, at_ms)


def _frame(
    action: rules.Action | None, played: rules.Game, view: rules.View, before: rules.View | None, at_ms: int | None
) -> Frame:
    changed = {
        str(index): column._asdict()
        for index, column in enumerate(view.columns)
        if before is None or column != before.columns[index]
    }
    return {
        "action": action and rules.action_to_json(action),
        "columns": changed,
        "stock": view.stock,
        "runs": view.runs,
        "turned": view.turned,
        "score": played.score,
        "moves": played.moves,
        "at_ms": at_ms,
    }


def replay(game: Game, viewer: Player | None) -> list[Frame]:
    sealing.require_watchable(game, viewer)
    return list(frames(rules.Game.start(game.deal.cards), zip(*logs.read(game), strict=True)))


def solution(deal: Deal, viewer: Player | None) -> list[Frame]:
    sealing.require_unsealed(deal, viewer)
    return list(frames(rules.Game.start(deal.cards), [(action, None) for action in deal.winning_line]))


def record(game: Game, viewer: Player | None) -> dict[str, Any]:
    sealing.require_open_record(game, viewer)
    (actions, times), deal = logs.read(game), game.deal
    return write_record(
        bytes.fromhex(deal.key), deal.cards, actions, times, expired=game.status == rules.Status.EXPIRED
    )
