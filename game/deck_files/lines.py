"""The lines of a deck file, and which of them may be passed over."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby, pairwise
from typing import NamedTuple

from game.actions import COLUMNS
from game.errors import Malformed
from game.reading import count_cards, is_cards, words_of

_MOST_TITLE_WORDS = 50
"""In titles that follow each other. A deck in any notation takes more."""

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LINE_END = re.compile(r"\r*\n|[\r\x85\u2028\u2029]")
# A spreadsheet puts #NAME? in place of a cell such as -AS, which it takes for a formula.
_COMMENT = re.compile(r"[\s\"\ufeff]*(#(?!NAME\?)|sep=.\W*$)")
_PLAIN_WORD = re.compile(r"\W*([^\W\d]{1,12}|\d{1,12})\W*|(\W)\2*")


class Line(NamedTuple):
    number: int
    text: str


def lines_of(text: str) -> list[Line]:
    """All but blank lines and comments."""
    numbered = enumerate(_LINE_END.split(_COLOUR.sub("", text)), 1)
    return [Line(number, line) for number, line in numbered if words_of(line) and not _COMMENT.match(line)]


@contextmanager
def blaming(first: Line, last: Line | None = None) -> Iterator[None]:
    """Put the lines' numbers before the message of a `Malformed`."""
    try:
        yield
    except Malformed as error:
        where = f"lines {first.number} to {last.number}" if last and last != first else f"line {first.number}"
        raise Malformed(f"{where}: {error}") from None


def is_title(line: Line) -> bool:
    """A title has no card, or one word that only looks like a card among others, as "Game 7, as dealt" has."""
    if not (cards := count_cards(line.text)):
        return True
    return cards == 1 and sum(word.isalpha() and not is_cards(word) for word in words_of(line.text)) > 1


def check_titles(lines: list[Line], titles: set[Line]) -> None:
    """Raise `Malformed` where so much is to be passed over that it may be a deck in another notation."""
    for passed_over, group in groupby(lines, titles.__contains__):
        if passed_over:
            stretch = [line for line in group if not _is_headings(line)]
            if sum(_length_in_words(word) for line in stretch for word in words_of(line.text)) >= _MOST_TITLE_WORDS:
                with blaming(stretch[0], stretch[-1]):
                    raise Malformed("this is not cards, and is too long for a title: put # before a comment")


def _length_in_words(word: str) -> float:
    """Anything but a plain word, a number or a ruled line could be cards run together, at two characters each."""
    return 1 if _PLAIN_WORD.fullmatch(word) else len(word) / 2


def _is_headings(line: Line) -> bool:
    """A spreadsheet's headings count up, as "card 1" to "card 104" do. They may start again for the stock."""
    numbers = [int(digits) for digits in re.findall(r"\d{1,9}", line.text)]
    if len(numbers) < COLUMNS or min(numbers) > 1:
        return False
    jumps = [later for earlier, later in pairwise(numbers) if later != earlier + 1]
    if numbers[0] <= 1 and jumps in ([], [0], [1]):
        return True
    if sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers))):
        raise Malformed(f"line {line.number}: these are not cards, and as headings they are out of order")
    return False
