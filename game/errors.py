"""The two ways that input fails: it cannot be read, or the rules forbid it."""

from enum import StrEnum


class Refusal(StrEnum):
    """Why the rules refuse an action. The values are stable codes, for clients to translate."""

    NOT_A_RUN = "not_a_run"
    DOES_NOT_FIT = "does_not_fit"
    EMPTY_COLUMN = "empty_column"
    TOO_FEW_CARDS = "too_few_cards"
    STOCK_EMPTY = "stock_empty"
    NOTHING_TO_UNDO = "nothing_to_undo"
    GAME_OVER = "game_over"
    TOO_MANY_ACTIONS = "too_many_actions"


class Malformed(ValueError):
    """Input that is not a card, a deck, an action or a record. The message says what is wrong with it."""


class Illegal(Exception):
    """A well-formed action that the rules refuse."""

    def __init__(self, code: Refusal) -> None:
        super().__init__(code)
        self.code = code
