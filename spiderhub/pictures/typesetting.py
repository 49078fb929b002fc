"""Fits text into a space, in the fonts that we ship.

SVG neither wraps nor shrinks text. And resvg shapes a whole ``<text>`` as the script of its first letter, which garbles
Hindi after a Latin word. So a line is cut into runs of one font each, which HarfBuzz measures.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import regex
import uharfbuzz as hb

from spiderhub.core.text import clusters
from spiderhub.pictures.raster import FONTS

LEADING = 1.3
"""A line's height for each pixel of its size. Devanagari has marks above and below its letters."""
_BASELINE = 0.98
_MISSING_GLYPH = 0
_INVISIBLE = regex.compile(r"(?![\u200c\u200d])\p{Default_Ignorable_Code_Point}")
"""But for the two joiners, which shape letters."""
_WORDLIKE = regex.compile(r"[\p{L}\p{Nd}]")


class Box(NamedTuple):
    """Text is centred in it, at a size from `largest` down to `smallest`."""

    x: int
    y: int
    width: int
    height: int
    largest: int
    smallest: int


class Run(NamedTuple):
    """One ``<text>``."""

    text: str
    family: str
    size: int
    x: int
    y: int


class _Font(NamedTuple):
    family: str
    shaper: hb.Font

    def shape(self, text: str) -> hb.Buffer:
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        hb.shape(self.shaper, buffer)
        return buffer

    def has(self, letter: str) -> bool:
        return all(glyph.codepoint != _MISSING_GLYPH for glyph in self.shape(letter).glyph_infos)

    def ems(self, text: str) -> float:
        return float(sum(glyph.x_advance for glyph in self.shape(text).glyph_positions) / self.shaper.face.upem)


@cache
def _fonts() -> list[_Font]:
    faces = [hb.Face(path.read_bytes()) for path in sorted(FONTS.glob("*.ttf"))]
    return [_Font(face.get_name(hb.OTNameIdPredefined.FONT_FAMILY), hb.Font(face)) for face in faces]


@lru_cache(maxsize=2048)
def _font_of(letter: str) -> _Font | None:
    return next((font for font in _fonts() if font.has(letter)), None)


def legible(text: str) -> str:
    """`text` without the emoji and signs that no font has. If a letter is lacking it is empty, rather than misspelt."""
    letters = clusters(_INVISIBLE.sub("", text))
    lacking = {letter for letter in letters if not _font_of(letter)}
    if any(map(_WORDLIKE.search, lacking)):
        return ""
    kept = " ".join("".join(" " if letter in lacking else letter for letter in letters).split())
    return kept if _WORDLIKE.search(kept) else ""


def fit(text: str, box: Box) -> list[Run]:
    """`legible` text, as large as it can be on one line or two. What does not fit at the smallest size is cut off."""
    if not text:
        return []
    lines = max([text], _halves(text), key=lambda lines: _largest_size(lines, box))
    size = max(box.smallest, _largest_size(lines, box))
    if len(lines) * size * LEADING > box.height:
        lines = [text]
    top = box.y + (box.height - len(lines) * size * LEADING) / 2
    return [
        run
        for at, line in enumerate(lines)
        for run in _runs(_cut(line, box.width / size), size, box.x + box.width / 2, top + at * size * LEADING)
    ]


def _largest_size(lines: list[str], box: Box) -> int:
    return int(min(box.largest, box.height / LEADING / len(lines), box.width / max(map(_ems, lines))))


def _halves(text: str) -> list[str]:
    """The two most even lines that it breaks into at a space."""
    breaks = [[text[:at], text[at + 1 :]] for at, char in enumerate(text) if char == " "]
    return min(breaks, key=lambda lines: abs(len(lines[0]) - len(lines[1])), default=[text])


def _cut(line: str, ems: float) -> str:
    letters = clusters(line)
    while _ems(line) > ems:
        letters.pop()
        line = "".join(letters).rstrip() + "…"
    return line


def _pieces(line: str) -> list[tuple[_Font, str]]:
    return [(font, "".join(letters)) for font, letters in groupby(clusters(line), _font_of) if font]


def _ems(line: str) -> float:
    return sum(font.ems(text) for font, text in _pieces(line))


def _runs(line: str, size: int, centre: float, top: float) -> Iterator[Run]:
    x = centre - _ems(line) * size / 2
    for font, text in _pieces(line):
        yield Run(text, font.family, size, round(x), round(top + _BASELINE * size))
        x += font.ems(text) * size
