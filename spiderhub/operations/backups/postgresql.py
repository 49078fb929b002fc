"""A PostgreSQL database as a zip file: each table in COPY's text format, and a manifest.

pg_dump changes settings of its session, which a pooler then hands on to the site's own queries. It must also be
installed, and as new as the server. This is one transaction, and takes the schema from the migrations.
"""

import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import psycopg
from django.core.management.base import CommandError
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from psycopg.sql import Identifier

from spiderhub.operations import schema, timeouts

_MANIFEST = "spiderhub.json"
_CHUNK_BYTES = 256 * 1024

_COLUMNS = """
    SELECT relname, attname, pg_get_serial_sequence(attrelid::regclass::text, attname)
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident(current_schema()))
      AND split_part(relname, '_', 1) = ANY(%s) AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    ORDER BY relname, attnum
"""


def write(stream: BinaryIO) -> None:
    """The manifest goes last, so a backup that failed part of the way is not taken for one."""
    # A connection of its own has none of the timeouts that jobs run under.
    with connection.wrap_database_errors, psycopg.connect(**connection.get_connection_params()) as source:
        source.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        source.execute("; ".join(f"SET LOCAL {name} = 0" for name in timeouts.SECONDS))
        source.execute(
            "SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3"
        )
        tables: dict[str, list[str]] = {}
        sequences = []
        prefixes = ["django", *{app for app, _ in schema.known()}]
        for table, column, sequence in source.execute(_COLUMNS, [prefixes]).fetchall():
            tables.setdefault(table, []).append(column)
            if sequence:
                [position] = source.execute(f"SELECT last_value, is_called FROM {sequence}")
                sequences.append([table, column, *position])
        if "django_migrations" not in tables:
            raise CommandError("The database is empty. Is DATABASE_URL the same as the server's?")
        migrations = source.execute("SELECT app, name FROM django_migrations").fetchall()
        # A later version may have tables of which this one knows nothing.
        schema.refuse_newer(migrations)
        # A migration that rewrote a table meanwhile would leave it looking empty to this transaction.
        source.execute(f"LOCK {', '.join(map(_quoted, tables))} IN ACCESS SHARE MODE")
        with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for table, columns in tables.items():
                with (
                    archive.open(f"{table}.tsv", "w", force_zip64=True) as member,
                    source.cursor().copy(f"COPY {_with_columns(table, columns)} TO STDOUT") as rows,
                ):
                    for row in rows:
                        member.write(row)
            archive.writestr(
                _MANIFEST, json.dumps({"migrations": migrations, "tables": tables, "sequences": sequences})
            )


def is_backup(path: Path) -> bool:
    with suppress(BadZipFile), ZipFile(path) as archive:
        return _MANIFEST in archive.namelist()
    return False


def restore(path: Path) -> None:
    """The database is left at the backup's version, so that the release which made it can use it too."""
    try:
        with ZipFile(path) as archive, transaction.atomic(), connection.cursor() as cursor:
            if connection.introspection.table_names(cursor):
                raise CommandError("Nothing was restored: the database has tables. Set DATABASE_URL to an empty one.")
            cursor.execute("; ".join(f"SET LOCAL {name} = 0" for name in timeouts.SECONDS))
            manifest = json.loads(archive.read(_MANIFEST))
            _make_schema({(app, name) for app, name in manifest["migrations"]}, cursor)
            _load(archive, manifest, cursor)
    except (BadZipFile, zlib.error, EOFError, KeyError):
        raise CommandError("Nothing was restored: the backup is damaged.") from None


def _make_schema(migrations: set[schema.Migration], cursor: Any) -> None:
    schema.refuse_newer(migrations)
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    # No table can be altered while checks of the rows that an earlier migration added are waiting.
    cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    executor.migrate([], [step for step in plan if (step[0].app_label, step[0].name) in migrations])


def _load(archive: ZipFile, manifest: dict[str, Any], cursor: Any) -> None:
    tables = ", ".join(map(_quoted, manifest["tables"]))
    cursor.execute(f"TRUNCATE {tables}")
    cursor.execute("SET CONSTRAINTS ALL DEFERRED")
    for table, columns in manifest["tables"].items():
        with (
            connection.wrap_database_errors,
            archive.open(f"{table}.tsv") as member,
            cursor.copy(f"COPY {_with_columns(table, columns)} FROM STDIN") as rows,
        ):
            while chunk := member.read(_CHUNK_BYTES):
                rows.write(chunk)
    for sequence in manifest["sequences"]:
        cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s, %s)", sequence)
    cursor.execute(f"ANALYZE {tables}")


def _with_columns(table: str, columns: list[str]) -> str:
    return f"{_quoted(table)} ({', '.join(map(_quoted, columns))})"


def _quoted(name: str) -> str:
    return Identifier(name).as_string()
