"""Reports each stored name that the name check would refuse. It goes through them all again when the lists change."""

from django.db import transaction

from spiderhub.accounts.models import Player
from spiderhub.core import locks, name_check
from spiderhub.core.sweeps import Sweep, batch_size
from spiderhub.moderation.models import NameScan, Report

BATCH = 200


def scan_next() -> bool:
    """Scan a batch, and say whether there was one. Two workers may scan one, to the same effect."""
    scan, _ = NameScan.objects.get_or_create(version=name_check.version())
    later = Player.objects.filter(pk__gt=scan.last_player, is_staff=False, house_level=None).order_by("pk")
    if not (names := dict(later.values_list("pk", "username")[: batch_size(BATCH)])):
        return False
    for player_id, name in names.items():
        if fault := name_check.fault_in(name):
            _report(player_id, name, fault)
    NameScan.objects.filter(pk=scan.pk, last_player=scan.last_player).update(last_player=max(names))
    return True


@transaction.atomic
def _report(player_id: int, name: str, fault: name_check.Fault) -> None:
    """Once for each name, so that one which the operator has let stand is not brought up again."""
    if Player.objects.filter(pk__in=locks.players([player_id]), username=name, leaving=False, is_active=True).exists():
        about = {"player_id": player_id, "name": name, "automatic": True}
        if not Report.objects.filter(**about).exists():
            Report.objects.create(**about, reason=fault.replace("_", " ").capitalize())


sweep = Sweep("names", scan_next, seconds=300, rest=0.25)
