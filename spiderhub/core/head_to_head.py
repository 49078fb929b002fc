"""Won, drawn or lost: how one game stands against another."""

from typing import Literal, cast

from django.db import models

ResultWord = Literal["won", "drawn", "lost"]


class Result(models.IntegerChoices):
    """From one player's side. Negate it to have it from the other's."""

    WON = 1
    DRAWN = 0
    LOST = -1

    @classmethod
    def by_standing(cls, own: tuple[int, ...], other: tuple[int, ...]) -> "Result":
        """The lesser is the better, as with the keys that boards and challenges are sorted by."""
        return cls((own < other) - (own > other))

    @classmethod
    def by_place(cls, own: int | None, other: int | None) -> "Result":
        return cls.by_standing(standing_of_place(own), standing_of_place(other))

    @property
    def word(self) -> ResultWord:
        """As the API and the templates name it."""
        return cast(ResultWord, self.name.lower())


def standing_of_place(place: int | None) -> tuple[int, ...]:
    """A game with no place, because it has no move or is struck, loses to one with any."""
    return place is None, place or 0
