"""Whether a name is fit for a public board: a player's, a club's or a tournament's.

The lists in name_lists/ hold what is refused, and the operator's file in the data folder adds to them. "Names" in
docs/operations.md gives their syntax. Most entries match only as whole words, so Harshit and Scunthorpe pass.
"""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from importlib.resources import files
from itertools import groupby

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from spiderhub.accounts.confusables import skeleton
from spiderhub.core.errors import Refused
from spiderhub.core.text import ascii_digits, tidy, visible

OPERATORS_LIST = "refused-names.txt"
LONGEST = 300
"""Callers refuse longer names anyway, and the cost of a search grows faster than its text."""


class Fault(StrEnum):
    OFFENSIVE = "offensive"
    RESERVED = "reserved"
    WEB_ADDRESS = "web_address"
    LISTED = "listed"


NOT_ALLOWED = _("That name cannot be used here. Please choose another.")
_MESSAGES = {
    Fault.OFFENSIVE: NOT_ALLOWED,
    Fault.LISTED: NOT_ALLOWED,
    Fault.RESERVED: _("That name could be taken for the site’s own. Please choose another."),
    Fault.WEB_ADDRESS: _("A name cannot hold a web or email address."),
}

_LETTER = r"(?:[^\W\d_]|[\u0900-\u0963])"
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
_WEB_ADDRESS = re.compile(
    r"://|\bwww\s*\.|\b(?:t\.me|x\.com)\b|\w\w(?:\s*\.\s*|\W+dot\W+|\W*डॉट\W*)(?:com|net|org|कॉम)(?![a-z])"
    r"|\w\w\.(?:app|bet|biz|cc|club|cn|co|de|dev|edu|gg|gov|in|info|io|link|live|ly|me|online|ru|shop|site|store|top|tv"
    r"|uk|us|vip|xxx|xyz)(?![a-z])"
)


def fault_in(name: str) -> Fault | None:
    lists, name = _lists(), tidy(visible(name))[:LONGEST]
    if lists.allows(name):
        return None
    if _WEB_ADDRESS.search(_in_plain_letters(name).replace("。", ".")):
        return Fault.WEB_ADDRESS
    # Capitals can stand for spaces, as in "SiteAdmin".
    readings = {_words(name), _words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))}
    return next((fault for fault, entries in lists.entries.items() if any(map(entries.match, readings))), None)


def validate_public_name(name: str) -> None:
    """For a form's field."""
    if fault := fault_in(name):
        raise ValidationError(_MESSAGES[fault], code=fault.value)


def require_public_name(name: str) -> None:
    """For the API."""
    if fault := fault_in(name):
        raise Refused("bad_name", detail=_MESSAGES[fault])


def version() -> str:
    """Changes when the lists do."""
    return _lists().version


class _Entries:
    def __init__(self, lines: Iterable[str]) -> None:
        alone, words, starts, anywhere = (["(?!)"] for _kind in range(4))
        for line in lines:
            if not line.startswith("!") and (letters := _words(line.strip("=*")).replace(" ", "")):
                # Spaces may come between letters only from one word's start to another's end: Sadaf Uckan is a name.
                (alone if line.startswith("=") else words).append(_pattern(letters, " ?"))
                if line.endswith("*"):
                    (anywhere if line.startswith("*") else starts).append(_pattern(letters, ""))
        whole_word = rf"(?:{'|'.join(words)})s?(?!{_LETTER}|(?<=\d)\d)"
        from_a_start = rf"(?<!{_LETTER})(?:{'|'.join([whole_word, *starts])})"
        self._pattern = re.compile("|".join([rf"^[\d ]*(?:{'|'.join(alone)})[\d ]*$", from_a_start, *anywhere]))

    def match(self, words: str) -> bool:
        """A number is no word, whatever its digits could stand for."""
        return any(re.search(_LETTER, found[0]) for found in self._pattern.finditer(words))


class _Lists:
    def __init__(self, site_name: str, operators: str) -> None:
        texts = {
            fault: (files("spiderhub.accounts") / "name_lists" / f"{fault}.txt").read_text(encoding="utf-8")
            for fault in (Fault.OFFENSIVE, Fault.RESERVED)
        }
        lines = {fault: _entries_in(text) for fault, text in (texts | {Fault.LISTED: operators}).items()}
        lines[Fault.RESERVED].append(site_name.strip("=*!"))
        self.version = sha256(repr(lines).encode()).hexdigest()[:16]
        self._allowed = {_words(line[1:]) for line in lines[Fault.LISTED] if line.startswith("!")}
        self.entries = {fault: _Entries(listed) for fault, listed in lines.items()}

    def allows(self, name: str) -> bool:
        return _words(name) in self._allowed


def _entries_in(text: str) -> list[str]:
    """One a line, or several with commas, semicolons or tabs between them, as in a row of a spreadsheet."""
    lines = (line.partition("#")[0] for line in text.splitlines())
    return [entry for line in lines for cell in re.split(r"[,;\t]", line) if (entry := cell.strip().strip('"'))]


def _lists() -> _Lists:
    """The operator's file is read each time, so that a change needs no restart."""
    try:
        stored = (settings.DATA / OPERATORS_LIST).read_bytes()
    except FileNotFoundError:
        stored = b""
    # Windows PowerShell's ">" writes UTF-16.
    encoding = "utf-16" if stored.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    return _compiled(settings.SITE_NAME, stored.decode(encoding, "replace"))


_compiled = lru_cache(maxsize=1)(_Lists)


def _pattern(letters: str, between: str) -> str:
    """Each letter may be repeated, or written as a digit or sign that resembles it."""
    runs = [(f"[{re.escape(each + _STANDS_FOR.get(each, ''))}]", len(list(run))) for each, run in groupby(letters)]
    # A sign can stand for several letters, so a repeat that could be given back would make a row of them slow.
    return f"++{between}".join(between.join([like] * count) for like, count in runs) + "+"


def _words(text: str) -> str:
    """In plain letters, with one space for any punctuation that cannot stand for a letter."""
    return " ".join(re.findall(rf"(?:{_LETTER}|[\d@$!*])+", _in_plain_letters(text).translate(_HINDI_SPELLINGS)))


def _in_plain_letters(text: str) -> str:
    """Small letters with no accents, and Latin ones for their lookalikes in other scripts."""
    letters = unicodedata.normalize("NFD", ascii_digits(tidy(visible(text))))
    return "".join(map(_plain, letters)).casefold()


def _plain(letter: str) -> str:
    if letter.isascii() or "\u0900" <= letter <= "\u097f":
        return letter
    if unicodedata.combining(letter):
        return ""
    alike = "".join(each for each in skeleton(letter) if not unicodedata.combining(each))
    return alike if alike.isascii() else letter
