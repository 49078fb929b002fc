"""Mistakes to plant in the coach's games, for its lessons to find. Each is defined by the rules, not by its opinion."""

import random
from collections.abc import Callable, Sequence
from typing import TypeAlias

from game import Deal, Game, Move, View
from game.cards import RANK_OF, Card, Deck, suit_count
from game.coach import LEVELS
from game.coach.bots import bot_for
from game.coach.plans import Goal, Plan, Tally, is_final

Blunders: TypeAlias = Callable[[View], Sequence[Move | Deal]]


def _tallies(view: View) -> dict[Move, Tally]:
    return {move: Tally.of(view.after(move)) for move in view.legal_actions() if isinstance(move, Move)}


def _head(view: View, move: Move) -> Card:
    return view.columns[move.source].up[-move.count]


def _homes(view: View, card: Card) -> int:
    return sum(RANK_OF[up[-1]] == RANK_OF[card] + 1 for _, up in view.columns if up)


def dealing_before_a_turn(view: View) -> list[Deal]:
    """A move in suit would turn a card."""
    missed = any(after.turning and after.joins > Tally.of(view).joins for after in _tallies(view).values())
    return [Deal()] if missed and Deal() in view.legal_actions() else []


def dealing_with_a_column_to_be_had(view: View) -> list[Deal]:
    """One move would empty a column."""
    missed = any(after.empty for after in _tallies(view).values())
    return [Deal()] if missed and Deal() in view.legal_actions() else []


def spending_the_empty_column(view: View) -> list[Move]:
    """On a run that cannot go back or on, and that frees no card to move, when a card could be turned without it."""
    tallies = _tallies(view)
    if Tally.of(view).empty != 1 or not any(after.turning and after.empty for after in tallies.values()):
        return []
    return [
        move
        for move, tally in tallies.items()
        if not (tally.empty or tally.turning or _homes(view, _head(view, move)))
        and is_final(view, move)
        and not _homes(after := view.after(move), after.columns[move.source].up[-1])
    ]


def building_off_suit(view: View) -> list[Move]:
    """For good, on the only card of its rank, where a run in suit could go and turn as many cards."""
    tallies, before = _tallies(view), Tally.of(view)
    joining = {move.target: after.turning for move, after in tallies.items() if after.joins > before.joins}
    return [
        move
        for move, after in tallies.items()
        if not (before.empty or after.empty)
        and after.joins == before.joins
        and joining.get(move.target, -1) >= after.turning
        and _homes(view, _head(view, move)) == 1
        and is_final(view, move)
    ]


BLUNDERS: dict[str, Blunders] = {
    "dealing with a card to turn in suit": dealing_before_a_turn,
    "dealing with a column to be had": dealing_with_a_column_to_be_had,
    "spending the empty column": spending_the_empty_column,
    "building off suit beside a join in suit": building_off_suit,
}


def plant(
    blunders: Blunders, deck: Deck, actions: Sequence[Move | Deal], dice: random.Random
) -> tuple[int, list[Move | Deal]] | None:
    """Where the blunder is, in a game that follows `actions` as far as that. Level 5 plays on, and adds none.

    A table from which `actions` only tidy and deal has no blunder, since there a column must be spent.
    """
    game, chances = Game.start(deck), []
    for action in actions:
        view = View.of(game.table)
        if Plan.of(view, actions[game.seq :]).goal is not Goal.DEAL:
            chances += [(game, blunder) for blunder in blunders(view) if blunder != action]
        game = game.apply(action)
    if not chances:
        return None
    game, blunder = dice.choice(chances)
    rest, _ = bot_for(suit_count(deck), LEVELS[-1]).play(game.apply(blunder).table)
    return game.seq, [*actions[: game.seq], blunder, *rest]
