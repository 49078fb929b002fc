"""Names that need not be unique on the site: a group's own, and what its people go by in it. They are free text."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from spiderhub.accounts.models import Player
from spiderhub.accounts.name_check import NOT_ALLOWED, require_public_name
from spiderhub.accounts.names import MAX_NAME, looks_like_any, tidy_name
from spiderhub.core.errors import Refused
from spiderhub.core.text import clusters, has_control, visible, without_embeddings

MAX_TITLE = 60
"""In letter clusters."""


def title(typed: str, most: int = MAX_TITLE) -> str:
    """`typed` as it is stored. Raises `bad_name` unless it is fit to be shown."""
    name = tidy_name(without_embeddings(typed))
    if has_control(name) or not visible(name).strip() or len(name) > 4 * most or len(clusters(name)) > most:
        raise Refused("bad_name", detail=_("Write a name of 1 to %(most)d characters.") % {"most": most})
    require_public_name(name)
    return name


def nickname(typed: str | None) -> str | None:
    """None if it was left empty."""
    return title(typed, MAX_NAME) if typed and not typed.isspace() else None


def name_in_group(player: Player, wanted: str, current: str | None, others: Iterable[str]) -> str:
    """What the player will go by in a club or a tournament, whether they typed `wanted` or it is their default.

    Raises `name_taken` if it reads like one of `others`. The name that they already go by there can always be kept.
    """
    if wanted != current:
        require_not_replaced(player, wanted)
        if looks_like_any(wanted, others):
            raise Refused("name_taken")
    return wanted


def require_not_replaced(player: Player, name: str) -> None:
    """Raises `bad_name` for a name that the operator took from this player, or from a group of theirs."""
    if was_replaced(player, name):
        raise Refused("bad_name", detail=NOT_ALLOWED)


def was_replaced(player: Player, name: str) -> bool:
    """Never true of the player's current name: the operator may have given it back."""
    return name != player.username and looks_like_any(name, player.renames.values_list("old_name", flat=True))


def is_generated(player: Player) -> bool:
    """Whether a guest still has the name that they were given, such as "Swift Otter 48213"."""
    return player.is_guest and bool(re.search(r" \d{5,6}$", player.username))


def suggested(player: Player | None) -> str:
    """For the field that asks. Never a guest's generated name: the field is there to replace it."""
    return player.username if player and not is_generated(player) else ""
