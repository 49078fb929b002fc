"""Counting hints. A plan is one hint: the last is stored with its game, and asking along it is free."""

from collections.abc import Sequence
from hashlib import sha256
from typing import cast

import msgspec
from django.db import transaction

import game as rules
from game.hints import Hint, next_step
from spiderhub.core import locks
from spiderhub.play.models import Game, hints_topic
from spiderhub.realtime.pubsub import pubsub


def remainder(game: Game, view: rules.View) -> list[Hint]:
    """The plan's next step, and no other choice, if `view` is partway along it. Nothing is searched for."""
    if not (game.plan and (step := _step(game, view))):
        return []
    actions = [cast(rules.Move | rules.Deal, rules.action_from_json(action)) for _, action in game.plan[step:]]
    return [next_step(view, actions)]


def can_ask(game: Game, seq: int, view: rules.View) -> bool:
    return game.hint_limit is None or game.hints < game.hint_limit or _is_paid_for(game, seq, view)


@transaction.atomic
def take(game_id: str, seq: int, view: rules.View, found: list[Hint]) -> tuple[Game, list[Hint] | None]:
    """Count what a search found, and store its plan. Gives the game as it is now, and what may be told, if anything.

    Another tab may have taken a hint or ended the game during the search, so all is checked again under the lock.
    """
    locks.games([game_id])
    game = Game.objects.by_id(game_id)
    if game.has_ended or not can_ask(game, seq, view):
        return game, None
    if (rest := remainder(game, view)) or not (found and found[0].plan):
        return game, rest
    plan = _stored(view, found[0].plan.actions)
    if not _is_paid_for(game, seq, view):
        game.hints, game.hinted_seq = game.hints + 1, seq
        if game.hint_limit:
            pubsub.publish_on_commit(hints_topic(game.pk))
    elif plan == game.plan:
        return game, found
    game.plan = plan
    game.save(update_fields=["hints", "hinted_seq", "plan"])
    return game, found


def _is_paid_for(game: Game, seq: int, view: rules.View) -> bool:
    """A game that began before plans were stored has only its `hinted_seq`."""
    return seq == game.hinted_seq or _step(game, view) is not None


def _step(game: Game, view: rules.View) -> int | None:
    """How many of the plan's actions lead to `view`, however the player came there."""
    views, digest = [digest for digest, _ in game.plan or []], _digest(view)
    return views.index(digest) if digest in views else None


def _stored(view: rules.View, actions: Sequence[rules.Move | rules.Deal]) -> list[list[object]]:
    steps: list[list[object]] = []
    for action in actions:
        steps.append([_digest(view), rules.action_to_json(action)])
        if isinstance(action, rules.Move):
            view = view.after(action)
    return steps


def _digest(view: rules.View) -> str:
    return sha256(msgspec.json.encode(view)).hexdigest()[:16]
