"""Finds a list's words in a name, through the usual disguises, and tells a plain match from a doubtful one.

A word that appears only by undoubling a letter, or by joining two words, is a doubtful match.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import groupby

import regex

from spiderhub.accounts.confusables import skeleton
from spiderhub.core.text import ascii_digits, tidy, visible

_WORD = regex.compile(r"[\p{L}\p{M}\d@$!*]+")
_LETTER = r"[^\d @$!*]"
"""In what `words` returns."""
_STANDS_FOR = {
    "a": "4@*",
    "b": "8",
    "e": "3*",
    "g": "9",
    "i": "1!*",
    "l": "1",
    "o": "0*",
    "s": "5$",
    "t": "7",
    "u": "v*",
}
_HINDI_SPELLINGS = str.maketrans({"\u093c": "", "ँ": "ं", "ी": "ि", "ू": "ु"})
_FEWEST_SPELLED_OUT = 4
"""Fewer single letters in a row are likely to be initials."""


class Matcher:
    """Both methods take what `words` returns."""

    def __init__(self, entries: Iterable[str]) -> None:
        listed = [entry for entry in entries if not entry.startswith("!") and words(entry.strip("=~*"))]
        self._loose = _compile(listed, _loosely)
        self._plain = _compile([entry for entry in listed if not entry.startswith("~")], _plainly)

    def may_match(self, text: str) -> bool:
        """A number is no word, whatever its digits could stand for."""
        return any(re.search(_LETTER, found) for found in _finds(self._loose, text))

    def plainly_matches(self, text: str) -> bool:
        """What is mostly digits, such as A55, is more likely a code than a word."""
        return any(
            re.search(_LETTER, found) and 2 * sum(map(str.isdigit, found)) <= len(found.replace(" ", ""))
            for found in _finds(self._plain, text)
        )


def words(text: str) -> str:
    """In plain letters, with one space for any punctuation that cannot stand for a letter."""
    return " ".join(_WORD.findall(in_plain_letters(text).translate(_HINDI_SPELLINGS)))


def in_plain_letters(text: str) -> str:
    """Small letters with no accents, and Latin ones for their lookalikes in other scripts."""
    letters = unicodedata.normalize("NFD", ascii_digits(tidy(visible(text))))
    return "".join(map(_plain_letter, letters)).casefold()


def _plain_letter(letter: str) -> str:
    if letter.isascii() or "\u0900" <= letter <= "\u097f":
        return letter
    if unicodedata.combining(letter):
        return ""
    alike = "".join(each for each in skeleton(letter) if not unicodedata.combining(each))
    return alike if alike.isascii() else letter


def _finds(pattern: re.Pattern[str], text: str) -> list[str]:
    return [found["alone"] or found[0] for found in pattern.finditer(text)]


def _compile(entries: list[str], spell: Callable[[str], str]) -> re.Pattern[str]:
    """`spell` gives the pattern of a phrase that must run from one word's start to another's end."""
    alone, whole, starts, ends, inside = (["(?!)"] for _kind in range(5))
    for entry in entries:
        phrase, opens, goes_on = words(entry.strip("=~*")), entry.lstrip("~").startswith("*"), entry.endswith("*")
        # A word that is refused even inside another is plain however it is spaced.
        (alone if entry.startswith("=") else whole).append((_loosely if opens and goes_on else spell)(phrase))
        if opens or goes_on:
            (inside if opens and goes_on else ends if opens else starts).append(_repeating(phrase, ""))
    start, end = rf"(?<!{_LETTER})", rf"s?(?!{_LETTER}|(?<=\d)\d)"
    return re.compile(
        rf"^[\d ]*(?P<alone>{'|'.join(alone)})[\d ]*$|{start}(?:(?:{'|'.join(whole)}){end}|{'|'.join(starts)})"
        rf"|(?:{'|'.join(ends)}){end}|{'|'.join(inside)}"
    )


def _loosely(phrase: str) -> str:
    """Any letter may be repeated, and a space may come anywhere. This also finds Pakki and K. Amina."""
    return _repeating(phrase, " ?")


def _plainly(phrase: str) -> str:
    """As it is spelled, or with letters drawn out to three or more, or with a space after every letter."""
    spelled = " ?".join(
        "".join(f"(?:{like * count}|{like}{{{max(3, count + 1)},}}+)" for like, count in _runs(word))
        for word in phrase.split()
    )
    letters = phrase.replace(" ", "")
    return f"{spelled}|{' '.join(map(_like, letters))}" if len(letters) >= _FEWEST_SPELLED_OUT else spelled


def _repeating(phrase: str, between: str) -> str:
    # A sign can stand for several letters, so a repeat that could be given back would make a row of them slow.
    return f"++{between}".join(between.join([like] * count) for like, count in _runs(phrase.replace(" ", ""))) + "+"


def _runs(word: str) -> list[tuple[str, int]]:
    return [(_like(letter), len(list(run))) for letter, run in groupby(word)]


def _like(letter: str) -> str:
    """The letter, or a digit or sign that resembles it."""
    return f"[{re.escape(letter + _STANDS_FOR.get(letter, ''))}]"
