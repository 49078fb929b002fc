"""Queries whose SQL is built once. For a lookup by key, building it takes several times as long as running it."""

import copy
from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")

_STAND_INS: dict[type, Callable[[int], object]] = {
    str: lambda index: f"argument {index}",
    int: lambda index: 2_000_000_000 + index,
    date: lambda index: date(1001, 1, 1 + index),
}


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turns a function that builds a queryset into one that gives its rows.

    `build` runs once, with stand-ins for its arguments, which are positional and are strings, integers or dates. So it
    must put each straight into a filter, and depend on nothing else, such as the time.
    """
    compiled: list[Any] = []

    @wraps(build)
    def rows(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        if not compiled:
            compiled[:] = _compile(build, [_STAND_INS[type(value)](index) for index, value in enumerate(args)])
        template, template_compiler, sql, params, slots = compiled
        values = [param if slot is None else args[slot] for param, slot in zip(params, slots, strict=True)]
        compiler = copy.copy(template_compiler)
        compiler.connection, compiler.as_sql = connections[DEFAULT_DB_ALIAS], lambda: (sql, values)
        query = copy.copy(template.query)
        query.get_compiler = lambda *args, **kwargs: compiler
        queryset = object.__new__(type(template))
        vars(queryset).update(vars(template), _query=query)
        return list(queryset)

    return rows


def _compile(build: Callable[..., QuerySet[Any, Any]], stand_ins: list[object]) -> list[Any]:
    template = build(*stand_ins)
    compiler = template.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, params = compiler.as_sql()
    converters = compiler.get_converters([column for column, *_ in compiler.select[: compiler.col_count]])
    compiler.get_converters = lambda expressions: converters
    # A database's adapter may have wrapped a value or spelled it out, but it still prints the same.
    spelled = {str(stand_in): index for index, stand_in in enumerate(stand_ins)}
    slots = [spelled.get(str(param)) for param in params]
    if unused := set(spelled.values()) - set(slots):
        raise TypeError(f"{build.__name__} does not put argument {min(unused)} straight into a filter")
    return [template, compiler, sql, params, slots]
