"""Puts names in the operator's queue: a doubtful one as it is chosen, and any stored one that the check objects to.

The stored names are all scanned again when the lists change.
"""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from spiderhub.accounts import name_check
from spiderhub.accounts.models import Player
from spiderhub.clubs.models import Club, Member, SeasonResult
from spiderhub.moderation import reports
from spiderhub.moderation.models import NameScan, Report
from spiderhub.moderation.reports import Subject
from spiderhub.tournaments.models import Entrant, Tournament

BATCH = 200


def _stored_names() -> list[tuple[QuerySet[Any], dict[str, str]]]:
    """The rows that hold a name, and the column behind each field of a `Subject`."""
    people = Player.objects.filter(is_active=True, is_staff=False, house_level=None)
    shown, nickname = {"player__is_active": True, "player__is_staff": False}, {"name": "name", "player_id": "player"}
    return [
        (people, {"name": "username", "player_id": "pk"}),
        (Club.objects.all(), {"name": "name", "club_id": "pk"}),
        (Member.objects.filter(**shown), nickname | {"club_id": "club"}),
        (SeasonResult.objects.filter(**shown), nickname | {"club_id": "season__club"}),
        (Tournament.objects.all(), {"name": "title", "tournament_id": "pk"}),
        (Entrant.objects.filter(**shown), nickname | {"tournament_id": "tournament"}),
    ]


def scan_next() -> bool:
    """Scan a batch, and say whether there was one. It is safe for two processes to scan the same one."""
    scan, _ = NameScan.objects.get_or_create(version=name_check.version())
    for rows, columns in _stored_names():
        label = rows.model._meta.label
        later = rows.filter(pk__gt=scan.reached[label]) if label in scan.reached else rows
        if batch := list(later.order_by("pk").values("pk", *set(columns.values()) - {"pk"})[:BATCH]):
            for row in batch:
                _check(Subject(**{field: row[column] for field, column in columns.items()}))
            NameScan.objects.filter(pk=scan.pk).update(reached=scan.reached | {label: batch[-1]["pk"]})
            return True
    return False


def _check(subject: Subject) -> None:
    if found := name_check.examine(subject.name):
        with transaction.atomic():
            if reports.lock(subject):
                _report(subject, found)


def _report(subject: Subject, found: name_check.Finding) -> None:
    """A name is reported once, however many groups its player has it in, so one that was let stand stays closed."""
    same = {"name": subject.name, "player_id": subject.player_id} if subject.player_id else subject._asdict()
    if not Report.objects.filter(**same, automatic=True).exists():
        reason = f"{'possibly ' if found.doubtful else ''}{found.fault}".replace("_", " ").capitalize()
        Report.objects.create(**subject._asdict(), automatic=True, reason=reason)


@receiver(post_save, sender=Player)
@receiver(post_save, sender=Club)
@receiver(post_save, sender=Member)
@receiver(post_save, sender=Tournament)
@receiver(post_save, sender=Entrant)
def _report_if_doubtful(instance: Any, created: bool, raw: bool, update_fields: Any, **_: Any) -> None:
    """Whoever saves one of these has made it, or holds the locks that a report about it needs."""
    if raw or (update_fields and update_fields.isdisjoint({"username", "name", "title"})):
        return
    match instance:
        case Player() if not (instance.is_staff or instance.house_level or (created and instance.is_guest)):
            subject = Subject(instance.username, instance.pk)
        case Club():
            subject = Subject(instance.name, club_id=instance.pk)
        case Member():
            subject = Subject(instance.name, instance.player_id, club_id=instance.club_id)
        case Tournament():
            subject = Subject(instance.title, tournament_id=instance.pk)
        case Entrant():
            subject = Subject(instance.name, instance.player_id, tournament_id=instance.tournament_id)
        case _:
            return
    if (found := name_check.examine(subject.name)) and found.doubtful:
        _report(subject, found)
