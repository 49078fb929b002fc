from io import StringIO

import pytest
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from spiderhub.operations import schema
from spiderhub.operations.models import SiteSettings
from spiderhub.play.models import Game

pytestmark = pytest.mark.django_db


def run(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)


def test_a_migrated_database_has_no_fault():
    SiteSettings.objects.create(pk=1)
    assert list(schema.faults()) == []


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        ("DROP TABLE operations_process", "The table operations_process is missing"),
        ("ALTER TABLE operations_process DROP COLUMN name", "lacks the column name"),
        (f"DROP INDEX {Game._meta.indexes[0].name}", f"lacks {Game._meta.indexes[0].name}"),
        ("DROP INDEX django_session_expire_date_a5c62663", "lacks its index on expire_date"),
    ],
)
def test_the_audit_names_what_is_missing(damage, told):
    run(damage)
    with pytest.raises(CommandError, match="restored in part"):
        call_command("audit", stdout=(out := StringIO()))
    [line] = out.getvalue().splitlines()
    assert told in line


def test_the_audit_migrates_nothing():
    MigrationRecorder.Migration.objects.filter(app="sessions").delete()
    with pytest.raises(CommandError, match="lacks 1 of this version's migrations"):
        call_command("audit")
    MigrationRecorder.Migration.objects.all().delete()
    with pytest.raises(CommandError, match="is empty"):
        call_command("audit")


@pytest.mark.parametrize("command", ["audit", "migrate"])
def test_a_database_that_is_newer_than_the_code_is_refused(command):
    MigrationRecorder(connection).record_applied("play", "9999_later")
    with pytest.raises(CommandError, match=r"newer than this version.*play\.9999_later"):
        call_command(command, verbosity=0)
