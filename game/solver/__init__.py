"""A solver that sees every card. Its work is counted in positions, so its answers are the same on every machine."""

from game.solver.search import Outcome, Solution, prove, shorten, solve

__all__ = ["Outcome", "Solution", "prove", "shorten", "solve"]
