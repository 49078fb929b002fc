"""Whether the database is the one that this code expects."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from django.apps import apps
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migration = tuple[str, str]
"""An app's label, and the migration's name."""


@cache
def known() -> frozenset[Migration]:
    return frozenset(MigrationLoader(None).graph.nodes)


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def newer_than_code(migrations: Iterable[Migration]) -> str:
    """What to tell the operator if a later version made any of these. Otherwise it is empty."""
    labels = {app for app, _ in known()}
    if not (unknown := sorted(each for each in set(migrations) - known() if each[0] in labels)):
        return ""
    return (
        f"The database is newer than this version of SpiderHub, which lacks its migration {'.'.join(unknown[0])}."
        " Install the later version, or restore a backup from before the upgrade."
    )


def refuse_newer(migrations: Iterable[Migration]) -> None:
    if problem := newer_than_code(migrations):
        raise CommandError(problem)


def require_current() -> None:
    if not (done := applied()):
        raise CommandError("The database is empty. Check SPIDERHUB_DATA and DATABASE_URL, or restore a backup.")
    refuse_newer(done)
    if missing := known() - done:
        raise CommandError(f"The database lacks {len(missing)} of this version's migrations. Run `spiderhub migrate`.")


def models() -> list[type[Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def faults() -> Iterator[str]:
    """A line for each table, column, key, index or constraint that is missing, as after half a restore."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            yield from (f"SQLite: {line}" for (line,) in cursor.execute("PRAGMA integrity_check") if line != "ok")
        tables = connection.introspection.table_names(cursor)
        for model in models():
            if (table := model._meta.db_table) not in tables:
                yield f"The table {table} is missing"
            else:
                yield from (f"The table {table} lacks {part}" for part in _missing_parts(model, cursor))


def _missing_parts(model: type[Model], cursor: Any) -> Iterator[str]:
    meta = model._meta
    columns = {column.name for column in connection.introspection.get_table_description(cursor, meta.db_table)}
    found: dict[str, Any] = connection.introspection.get_constraints(cursor, meta.db_table)

    def has(kind: str, *names: str | None) -> bool:
        return any(each[kind] and tuple(each["columns"]) == names for each in found.values())

    for field in meta.local_concrete_fields:
        if (column := field.column) not in columns:
            yield f"the column {column}"
            continue
        wanted = {
            "primary_key": field.primary_key,
            "unique": field.unique and not field.primary_key,
            "index": field.db_index and not field.unique,  # type: ignore[attr-defined]
            "foreign_key": getattr(field, "db_constraint", False),
        }
        for kind in (kind for kind, is_wanted in wanted.items() if is_wanted and not has(kind, column)):
            yield f"its {kind.replace('_', ' ').replace('unique', 'unique key')} on {column}"
    for names in meta.unique_together:
        if not has("unique", *(meta.get_field(name).column for name in names)):  # type: ignore[union-attr]
            yield f"its unique key on {', '.join(names)}"
    yield from (each.name for each in (*meta.indexes, *meta.constraints) if each.name not in found)
    if connection.vendor == "postgresql" and meta.auto_field and meta.auto_field.column in columns:
        table, column = meta.db_table, meta.auto_field.column
        cursor.execute("SELECT pg_get_serial_sequence(%s, %s)", [table, column])
        if not (sequence := cursor.fetchone()[0]):
            yield f"its sequence for {column}"
            return
        # A table of one row, such as the deal secret's, has its id without asking the sequence.
        highest = f'SELECT max("{column}") FROM "{table}" WHERE "{column}" > 1'
        cursor.execute(f"SELECT ({highest}) >= last_value + is_called::int FROM {sequence}")
        if cursor.fetchone()[0]:
            yield f"the position of its sequence, so new rows would get an old {column}"
