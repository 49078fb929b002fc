"""Whether a name is fit for a public board: a player's, a club's or a tournament's.

Only what is plainly abusive, or poses as the site, is refused. A doubtful name is accepted, and moderation puts it in
the operator's queue. The words are in name_lists/, and the operator's file in the data folder adds to them.
"""

import logging
import re
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from importlib.resources import files
from typing import Any, NamedTuple

from django.conf import settings
from django.core import checks
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from spiderhub.accounts import word_lists
from spiderhub.accounts.word_lists import WordList
from spiderhub.accounts.word_matching import Matcher, in_plain_letters, words
from spiderhub.core.errors import Refused
from spiderhub.core.text import tidy, visible

logger = logging.getLogger(__name__)

OPERATORS_LIST = "refused-names.txt"
LONGEST = 300
"""Callers refuse longer names anyway, and the cost of a search grows faster than its text."""


class Fault(StrEnum):
    OFFENSIVE = "offensive"
    RESERVED = "reserved"
    WEB_ADDRESS = "web_address"
    LISTED = "listed"


class Finding(NamedTuple):
    fault: Fault
    doubtful: bool


NOT_ALLOWED = _("That name cannot be used here. Please choose another.")
_MESSAGES = {
    Fault.OFFENSIVE: NOT_ALLOWED,
    Fault.LISTED: NOT_ALLOWED,
    Fault.RESERVED: _("That name could be taken for the site’s own. Please choose another."),
    Fault.WEB_ADDRESS: _("A name cannot hold a web or email address."),
}

_DOMAINS = "app|bet|biz|cc|cn|edu|gg|gov|in|info|io|online|ru|shop|site|store|tv|uk|us|vip|xxx|xyz"
_DOMAINS_OR_WORDS = f"{_DOMAINS}|club|co|de|dev|link|live|ly|me|top"
_PLAIN_ADDRESS = re.compile(
    r"://|\bwww\s*\.|\b(?:t\.me|x\.com)\b|\w\w\.com(?![a-z])"
    r"|\w{3}(?:\s+\.\s*|\.|\W+dot\W+|\W*डॉट\W*)(?:com|net|org|कॉम)(?![a-z])"
    rf"|\w{{4}}\.(?:co\.)?(?:{_DOMAINS})$|\w\w\.(?:{_DOMAINS_OR_WORDS})/|\w@[\w.-]+\.(?:{_DOMAINS_OR_WORDS})(?![a-z])"
)
# These also fit Mr.Dev Anand and Chess.Club.
_POSSIBLE_ADDRESS = re.compile(
    rf"\w\w(?:(?:\s*\.\s*|\W+dot\W+|\W*डॉट\W*)(?:com|net|org|कॉम)|\.(?:{_DOMAINS_OR_WORDS}))(?![a-z])"
)


def examine(name: str) -> Finding | None:
    lists, name = _lists(), tidy(visible(name))[:LONGEST]
    if words(name) in lists.allowed:
        return None
    address = in_plain_letters(name).replace("。", ".")
    if _PLAIN_ADDRESS.search(address):
        return Finding(Fault.WEB_ADDRESS, doubtful=False)
    # Capitals can stand for spaces, as in "SiteAdmin".
    readings = {words(name), words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))}
    for fault, matcher in lists.matchers.items():
        if any(map(matcher.plainly_matches, readings)):
            return Finding(fault, doubtful=False)
    for fault, matcher in lists.matchers.items():
        if any(map(matcher.may_match, readings)):
            return Finding(fault, doubtful=True)
    return Finding(Fault.WEB_ADDRESS, doubtful=True) if _POSSIBLE_ADDRESS.search(address) else None


def fault_in(name: str) -> Fault | None:
    """Why the name is refused, if it is."""
    return found.fault if (found := examine(name)) and not found.doubtful else None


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


def operators_list() -> WordList:
    """The operator's file as it is understood. It is read each time, so that a change needs no restart."""
    try:
        return _read((settings.DATA / OPERATORS_LIST).read_bytes())
    except FileNotFoundError:
        # Notepad and spreadsheets add an ending of their own.
        misnamed = sorted(settings.DATA.glob("refused-names.*"))
        return WordList([], [f"There is no such file. Rename {path.name}, which is not read." for path in misnamed])
    except OSError as error:
        return WordList([], [f"It cannot be read: {error.strerror}."])


def check_operators_list(**_options: Any) -> list[checks.CheckMessage]:
    return [checks.Warning(problem, obj=OPERATORS_LIST, id="accounts.W001") for problem in operators_list().problems]


class _Lists:
    def __init__(self, site_name: str, operators: tuple[str, ...], problems: tuple[str, ...]) -> None:
        for problem in problems:
            logger.warning("%s: %s", OPERATORS_LIST, problem)
        entries = {
            Fault.OFFENSIVE: built_in_list(Fault.OFFENSIVE).entries,
            Fault.RESERVED: [*built_in_list(Fault.RESERVED).entries, site_name.strip("=~*!")],
            Fault.LISTED: list(operators),
        }
        self.version = sha256(repr(entries).encode()).hexdigest()[:16]
        self.allowed = {words(entry[1:]) for entry in operators if entry.startswith("!")}
        self.matchers = {fault: Matcher(listed) for fault, listed in entries.items()}


def built_in_list(fault: Fault) -> WordList:
    return word_lists.read((files("spiderhub.accounts") / "name_lists" / f"{fault}.txt").read_bytes())


def _lists() -> _Lists:
    return _compiled(settings.SITE_NAME, *map(tuple, operators_list()))


_read = lru_cache(maxsize=1)(word_lists.read)
_compiled = lru_cache(maxsize=1)(_Lists)
