"""Text that people type: how it is tidied, and when two spellings are the same."""

import unicodedata

import regex
from django.utils.html import escape, format_html_join
from django.utils.safestring import SafeString

_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_EMBEDDINGS = regex.compile(r"[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
_CLUSTER = regex.compile(r"\X")


def tidy(text: str) -> str:
    """NFKC, trimmed, with inner white space collapsed."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def fold(text: str) -> str:
    """The form in which names and seeds are compared. Folding can undo NFKC, hence the second pass."""
    return tidy(tidy(text).casefold())


def visible(text: str) -> str:
    """`text` without joiners, direction marks, variation selectors and the like."""
    return _INVISIBLE.sub("", text)


def clusters(text: str) -> list[str]:
    """What a reader counts as letters, such as the क्षि of क्षितिज."""
    return _CLUSTER.findall(text)


def has_control(text: str) -> bool:
    """Whether `text` holds a lone surrogate, or a control character other than white space."""
    return any(unicodedata.category(char) in ("Cc", "Cs") and char not in "\t\n\v\f\r\x85" for char in text)


def ascii_digits(text: str) -> str:
    """`text` with the digits of every script written as 0 to 9."""
    return "".join(str(unicodedata.decimal(char, char)) for char in text)


def clock(ms: int) -> str:
    """4:07, or 1:04:07."""
    hours, minutes, seconds = ms // 3_600_000, ms // 60_000 % 60, ms // 1000 % 60
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def without_embeddings(text: str) -> str:
    """`text` without the marks that change the direction of whatever follows them."""
    return _EMBEDDINGS.sub("", text)


def isolated(name: str) -> str:
    """`name` for plain text, where a right-to-left one would otherwise reorder the figures beside it.

    The site's languages run left to right, so a name that does too needs no marks. In HTML, use ``<bdi>``.
    """
    # A name's own marks could end the isolation early.
    name = without_embeddings(name)
    if not _RIGHT_TO_LEFT.search(name):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def naming(sentence: str, *names: str) -> SafeString:
    """`sentence` as HTML, with the names in place of its `%(name)s`."""
    listed = format_html_join(", ", '<bdi translate="no">{}</bdi>', ([name] for name in names))
    return SafeString(escape(sentence) % {"name": listed})
