"""A player that sees only the view: the house bots, grades and lessons. Numba is loaded by the first search."""

from game.coach.bots import LEVELS, autoplay
from game.coach.grades import Grade, grade
from game.coach.planner import warm_up
from game.coach.plans import Goal, Plan
from game.coach.teaching import Lesson, Missed, lessons

__all__ = ["LEVELS", "Goal", "Grade", "Lesson", "Missed", "Plan", "autoplay", "grade", "lessons", "warm_up"]
