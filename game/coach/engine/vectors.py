"""Arithmetic on rows of `UNITS` numbers, a whole row at a time. Numba's own loops would take the numbers singly."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import int64, void
from numba.core import cgutils
from numba.extending import intrinsic

from game.coach.features import UNITS

_NARROW, _WIDE = ir.VectorType(ir.IntType(16), UNITS), ir.VectorType(ir.IntType(32), UNITS)
_variable = cast(Callable[[Any, Any], Any], cgutils.alloca_once_value)


def _addresses(context: Any, builder: Any, signature: Any, values: Any, *kinds: Any) -> list[Any]:
    """Of the first arguments, which are arrays, as pointers to `kinds`."""
    arrays = zip(signature.args, values, kinds, strict=False)
    return [builder.bitcast(context.make_helper(builder, *array).data, kind.as_pointer()) for *array, kind in arrays]


def _add(builder: Any, total: Any, row: Any) -> None:
    builder.store(builder.add(builder.load(total, align=2), row), total, align=2)


def _sum_rows(_context: Any, out: Any, first: Any, rows: Any, picks: Any, _start: Any, _stop: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        kinds = _NARROW, _NARROW, _NARROW, ir.IntType(16)
        out, first, rows, picks = _addresses(context, builder, signature, values, *kinds)
        total = _variable(builder, builder.load(first, align=2))
        with cgutils.for_range(builder, values[5], start=values[4]) as loop:
            pick = builder.zext(builder.load(builder.gep(picks, [loop.index])), ir.IntType(64))
            _add(builder, total, builder.load(builder.gep(rows, [pick]), align=2))
        builder.store(builder.load(total), out, align=2)

    return void(out, first, rows, picks, int64, int64), generate


def _add_positive(_context: Any, sums: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        sums, address = _addresses(context, builder, signature, values, _WIDE, _NARROW)
        row, zeros = builder.load(address, align=2), _NARROW(None)
        _add(builder, sums, builder.sext(builder.select(builder.icmp_signed(">", row, zeros), row, zeros), _WIDE))

    return void(sums, row), generate


def _multiply(_context: Any, out: Any, factors: Any, rows: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        out, factors, rows = _addresses(context, builder, signature, values, _WIDE, _WIDE.element, _NARROW)
        total = _variable(builder, _WIDE(None))
        with cgutils.for_range(builder, ir.IntType(64)(UNITS)) as loop:
            factor = builder.load(builder.gep(factors, [loop.index]))
            factor = builder.insert_element(_WIDE(None), factor, _WIDE.element(0))
            row = builder.sext(builder.load(builder.gep(rows, [loop.index]), align=2), _WIDE)
            _add(builder, total, builder.mul(row, builder.shuffle_vector(factor, factor, _WIDE(None))))
        builder.store(builder.load(total), out, align=2)

    return void(out, factors, rows), generate


sum_rows = cast(Callable[[Any, Any, Any, Any, int, int], None], intrinsic(_sum_rows))
"""``out[:] = first + rows[picks[start:stop]].sum(axis=0)``, all in 16 bits."""
add_positive = cast(Callable[[Any, Any], None], intrinsic(_add_positive))
"""``sums += maximum(row, 0)``, with sums of 32 bits."""
multiply = cast(Callable[[Any, Any, Any], None], intrinsic(_multiply))
"""``out[:] = factors @ rows``, with rows of 16 bits and the rest of 32."""
