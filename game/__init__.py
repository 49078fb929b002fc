"""The rules of Spider Solitaire, with no Django, I/O, clock or global randomness."""

from game.actions import Action, Deal, Move, Resign, Undo, action_from_json, action_to_json
from game.errors import Illegal, Malformed, Refusal
from game.keys import commitment, shuffle
from game.play import Game, Status
from game.table import Table, legal_actions
from game.text import table_from_text, to_text, view_from_text
from game.view import View

__all__ = [
    "Action",
    "Deal",
    "Game",
    "Illegal",
    "Malformed",
    "Move",
    "Refusal",
    "Resign",
    "Status",
    "Table",
    "Undo",
    "View",
    "action_from_json",
    "action_to_json",
    "commitment",
    "legal_actions",
    "shuffle",
    "table_from_text",
    "to_text",
    "view_from_text",
]
