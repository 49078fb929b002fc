"""Many rows as one SQL parameter, for the hot statements that the ORM cannot write or builds too slowly.

The rows travel as JSON, which both databases unpack faster than Python can bind their values.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, get_args

import msgspec
from django.db import connection

_POSTGRESQL_CASTS = {int: "bigint", bool: "boolean", str: "text", datetime: "timestamp AT TIME ZONE 'UTC'"}


def select(row_type: Any, vendor: str) -> str:
    """A SELECT of the rows in one `%s`, with a column for each field of the named tuple `row_type`."""
    columns = []
    for index, (name, annotation) in enumerate(row_type.__annotations__.items()):
        if vendor == "sqlite":
            columns.append(f"json_extract(value, '$[{index}]') AS {name}")
        else:
            columns.append(f"(value ->> {index})::{_POSTGRESQL_CASTS[_plain(annotation)]} AS {name}")
    rows = "json_each(%s)" if vendor == "sqlite" else "jsonb_array_elements(%s::jsonb)"
    return f"SELECT {', '.join(columns)} FROM {rows}"


def parameter(rows: Sequence[tuple[Any, ...]]) -> str:
    """The value for the `%s` of `select`."""
    spelled = [[_spelled(value) if type(value) is datetime else value for value in row] for row in rows]
    return msgspec.json.encode(spelled).decode()


def execute(statement: str, rows: Sequence[tuple[Any, ...]]) -> None:
    """Run `statement` with a SELECT of these named tuples in place of its `{rows}`, unless there are none."""
    if rows:
        with connection.cursor() as cursor:
            cursor.execute(statement.format(rows=select(type(rows[0]), connection.vendor)), [parameter(rows)])


def _plain(annotation: Any) -> type:
    """`int` for `int | None`."""
    return next(iter(get_args(annotation)), annotation)  # type: ignore[no-any-return]


def _spelled(moment: datetime) -> str:
    """As Django stores it in SQLite, where times are compared as text."""
    return str(moment.astimezone(UTC).replace(tzinfo=None))
