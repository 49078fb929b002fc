"""Queries whose SQL is built once. For a lookup by key, building it takes several times as long as running it."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")
T = TypeVar("T")

_STAND_INS: dict[type, Callable[[int], object]] = {
    str: lambda index: f"argument {index}",
    # It has to fit the smallest column, or Django knows that nothing matches and builds no SQL.
    int: lambda index: 32_701 + index,
    date: lambda index: date(1001, 1, 1 + index),
    datetime: lambda index: datetime(1002, 1, 1 + index, tzinfo=UTC),
}


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turns a function that builds a queryset into one that gives its rows.

    `build` runs once, with stand-ins for its arguments, which are positional and are strings, integers, dates or
    datetimes. So it must put each straight into a filter, and depend on nothing else, such as the clock.
    """
    compiled: list[Any] = []

    @wraps(build)
    def rows(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        if not compiled:
            compiled[:] = _compile(build, [_stand_in(value, index) for index, value in enumerate(args)])
        template, template_compiler, sql, params, slots = compiled
        values = [param if slot is None else _adapted(args[slot]) for param, slot in zip(params, slots, strict=True)]
        compiler = _copy(template_compiler, connection=connections[DEFAULT_DB_ALIAS], as_sql=lambda: (sql, values))
        query = _copy(template.query, get_compiler=lambda *args, **kwargs: compiler)
        return list(_copy(template, _query=query))

    return rows


def _stand_in(value: object, index: int) -> object:
    return next(_STAND_INS[kind] for kind in type(value).__mro__ if kind in _STAND_INS)(index)


def _adapted(value: object) -> object:
    return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value


def _copy(original: T, **changes: object) -> T:
    """`copy.copy` goes through pickling, which would run a queryset."""
    copy = object.__new__(type(original))
    vars(copy).update(vars(original), **changes)
    return copy


def _compile(build: Callable[..., QuerySet[Any, Any]], stand_ins: list[object]) -> list[Any]:
    template = build(*stand_ins)
    compiler = template.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, params = compiler.as_sql()
    converters = compiler.get_converters([column for column, *_ in compiler.select[: compiler.col_count]])
    compiler.get_converters = lambda expressions: converters
    # A database's adapter may have wrapped a value or spelled it out, but it still prints the same.
    spelled = {str(_adapted(stand_in)): index for index, stand_in in enumerate(stand_ins)}
    slots = [spelled.get(str(param)) for param in params]
    if unused := set(spelled.values()) - set(slots):
        raise TypeError(f"{build.__name__} does not put argument {min(unused)} straight into a filter")
    return [template, compiler, sql, params, slots]
