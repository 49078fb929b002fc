"""Reads a list of words for the name check. "Names" in docs/operations.md gives the syntax.

An editor or a spreadsheet can spoil an entry as it saves it. Such an entry is left out and named, never guessed at.
"""

import json
import re
from typing import NamedTuple

from spiderhub.core.text import has_control, tidy, visible

_QUOTES = "\"'“”‘’"
_SEPARATORS = re.compile(r"[,;|\t]")
_CELL = re.compile(r'\s*"((?:[^"]|"")*)"\s*(?:[,;|\t]|$)|([^,;|\t]*)[,;|\t]?')
_SPREADSHEET_ERROR = re.compile(r"#(?:[A-ZÀ-Я/0]+[?!]|N/A)|Err:\d+")
_SYNTAX = re.compile(r"[!=][^=*~]+|~?\*?[^!=*~][^=*~]*\*?")


class WordList(NamedTuple):
    entries: list[str]
    problems: list[str]
    """For the operator, in English."""


def read(data: bytes) -> WordList:
    text = data.decode(json.detect_encoding(data), "replace")
    if "\0" in text or text.startswith(("{\\rtf", "<")):
        return WordList([], ["It is not plain text, so none of it is used. Save it as text in UTF-8."])
    found = WordList([], [])
    for number, line in enumerate(text.splitlines(), start=1):
        for cell in _cells(visible(line)):
            if problem := _problem_with(cell):
                found.problems.append(f"Line {number}: {cell!r} is not used. {problem}")
            else:
                found.entries.append(cell)
    return found


def _cells(line: str) -> list[str]:
    """The entries on a line, which may be a spreadsheet's row, up to any comment."""
    cells = []
    for quoted, bare in [] if line.strip('"').startswith("sep=") else _CELL.findall(line):
        if _SPREADSHEET_ERROR.fullmatch(cell := (quoted or bare).strip()):
            cells.append(cell)
            continue
        text, comment, _ = cell.partition("#")
        # A spreadsheet quotes a whole line that has commas in it, if it took that line for one cell.
        cells += filter(None, map(_unquoted, _SEPARATORS.split(text)))
        if comment:
            break
    return cells


def _unquoted(cell: str) -> str:
    """A spreadsheet keeps a cell as text with a ' before it, or as the formula ="text"."""
    return tidy(cell).removeprefix('="').strip(_QUOTES + " ")


def _problem_with(cell: str) -> str | None:
    if _SPREADSHEET_ERROR.fullmatch(cell):
        return "A spreadsheet took an entry for a formula. Type it again with ' before the =."
    if "\ufffd" in cell or "?" in cell or has_control(cell):
        return "Some of its letters were lost. Type it again, and save the file as UTF-8."
    if not any(map(str.isalpha, cell)):
        return "An entry needs a letter."
    if not _SYNTAX.fullmatch(cell):
        return "Only one of ! = ~ may begin an entry, and * may stand only at the ends of a word."
    return None
