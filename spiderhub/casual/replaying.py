"""Replays a log that a device sent. Hints and rescues are found in a solver process, so this imports no Django."""

from collections.abc import Sequence

import game as rules
from game.actions import ActionJson, Deal, Move
from game.cards import Deck
from game.hints import Hint, hints
from game.rescue import Rescue, rescue


class BadLog(ValueError):
    """The message names the first action that is unreadable or against the rules."""


def replay(deck: Deck, log: Sequence[ActionJson]) -> tuple[rules.Game, list[rules.Action]]:
    played, actions = rules.Game.start(deck), []
    try:
        for each in log:
            played = played.apply(action := rules.action_from_json(each))
            actions.append(action)
    except (rules.Malformed, rules.Illegal) as error:
        raise BadLog(f"actions[{played.seq}]: {error}") from None
    return played, actions


def hints_after(deck: Deck, log: Sequence[ActionJson]) -> Sequence[Hint]:
    """A game that has ended has none."""
    played, _ = replay(deck, log)
    return hints(rules.View.of(played.table)) if played.status is rules.Status.PLAYING else []


def rescue_after(deck: Deck, log: Sequence[ActionJson], winning_line: Sequence[Move | Deal]) -> Rescue | None:
    return rescue(deck, replay(deck, log)[1], winning_line)
