"""Skeletons as in Unicode's UTS 39: texts that can be mistaken for each other have the same one."""

import json
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any

from spiderhub.accounts.indic_vowels import join_vowels


def skeleton(text: str) -> str:
    """For comparing only. It tells capitals from small letters."""
    return _nfd(_nfd(join_vowels(text)).translate(_prototypes()))


def _nfd(text: str) -> str:
    return unicodedata.normalize("NFD", text)


@cache
def _prototypes() -> dict[int, str]:
    """The library makes no skeletons, and its own loader keeps 12 MB, so only its data is used.

    That lists each pair both ways round. A prototype is the side with more partners, or else the longer or the lower.
    """
    with (files("confusable_homoglyphs") / "confusables.json").open(encoding="utf-8") as file:
        partners: dict[str, list[str]] = json.load(file, object_hook=_without_name)
    prototypes = {}
    for text, (partner, *others) in partners.items():
        source, target = _bare(text), _bare(partner)
        if len(source) == 1 and not others and (len(partners[partner]) > 1 or len(target) > 1 or target < source):
            prototypes[ord(source)] = target
    # A tie can be settled the other way from Unicode's, and the loser may be part of a longer prototype.
    return {source: _nfd(target).translate(prototypes) for source, target in prototypes.items()}


def _without_name(entry: dict[str, Any]) -> Any:
    return entry["c"] if len(entry) == 2 else entry


def _bare(text: str) -> str:
    """The data wraps right-to-left letters in direction marks."""
    return text.strip("\u200e")
