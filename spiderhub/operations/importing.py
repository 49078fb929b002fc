"""Moves a site from SQLite to PostgreSQL: every row of every table, streamed, in one transaction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from spiderhub.accounts.models import Player
from spiderhub.moderation.snapshots import snapshot
from spiderhub.operations import schema

SOURCE = "source"
ROWS_AT_ONCE = 2000


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Make the file, which is never written to, the database named `SOURCE`."""
    address = f"{path.resolve().as_uri()}?mode=ro"
    connections[SOURCE] = source = DatabaseWrapper(connection.settings_dict | {"NAME": address, "OPTIONS": {}}, SOURCE)
    try:
        try:
            applied = set(MigrationRecorder(source).applied_migrations())
        except DatabaseError as error:
            raise CommandError(f"{path} cannot be read: {error}.") from None
        if not any(app == "play" for app, _ in applied):
            raise CommandError(f"{path} is not a SpiderHub database.")
        if applied != schema.known():
            raise CommandError(f"{path} is from another version of SpiderHub. Serve it once with this one first.")
        with snapshot(SOURCE):
            yield
    finally:
        source.close()
        del connections[SOURCE]


def count_rows() -> int:
    return sum(model._base_manager.using(SOURCE).count() for model in schema.models())


@transaction.atomic
def copy_rows(on_row: Callable[[], object]) -> None:
    """Replace whatever PostgreSQL holds, provided that nobody has played there."""
    tables = ", ".join(_quoted(model._meta.db_table) for model in schema.models())
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK {tables}")
        if Player.objects.exists():
            raise CommandError("The PostgreSQL database already has players. Import into an empty one.")
        cursor.execute(f"TRUNCATE {tables}")
        for model in schema.models():
            _copy_table(model, cursor, on_row)
        _copy_sequences(cursor)
        cursor.execute(f"ANALYZE {tables}")


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)


def _copy_table(model: type[Model], cursor: Any, on_row: Callable[[], object]) -> None:
    fields, target = model._meta.concrete_fields, cursor.db
    columns = ", ".join(_quoted(str(field.column)) for field in fields)
    # Values rather than instances, which could differ from their rows: an overdue game reads as expired.
    rows = model._base_manager.using(SOURCE).order_by().values_list(*(field.attname for field in fields))
    with (
        target.wrap_database_errors,
        cursor.copy(f"COPY {_quoted(model._meta.db_table)} ({columns}) FROM STDIN") as copy,
    ):
        for row in rows.iterator(ROWS_AT_ONCE):
            copy.write_row([field.get_db_prep_value(value, target) for field, value in zip(fields, row, strict=True)])
            on_row()


def _copy_sequences(cursor: Any) -> None:
    """Ids go on from the highest ever given, so that a deleted row's is never given again."""
    with connections[SOURCE].cursor() as source:
        highest = dict(source.execute("SELECT name, seq FROM sqlite_sequence").fetchall())
    for model in schema.models():
        if field := model._meta.auto_field:
            table = model._meta.db_table
            following = highest.get(table, 0) + 1
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s, false)", [table, field.column, following])
