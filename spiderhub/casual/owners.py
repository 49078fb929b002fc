"""The ids under which a device keeps each player's casual games, so that they never go to another player.

An id is a label, not a credential: knowing one signs nobody in.
"""

from hashlib import sha256

from spiderhub.accounts.models import Player


def id_of(player: Player) -> str:
    """It outlasts a rename, a registration and a new secret key. A restored site may reuse a primary key, but not this.

    No name starts with its `#`, and a device also keeps games under a name.
    """
    return "#" + sha256(f"{player.pk}:{player.joined_at.timestamp()}".encode()).hexdigest()[:24]


def merged_ids(player: Player) -> list[str]:
    """Those of the guests who have been merged into the player, or who are being merged now."""
    # In this order, a merge that ends between the two queries is still found.
    arriving = {id_of(guest) for guest in Player.objects.filter(heir=player)}
    return sorted(arriving.union(player.merged_guests.values_list("owner_id", flat=True)))


def belongs_to(owner_id: str, player: Player | None) -> bool:
    return player is not None and (owner_id == id_of(player) or owner_id in merged_ids(player))
