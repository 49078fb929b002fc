"""The processor's own operations on whole numbers, with the types that they have in compiled code."""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np
from llvmlite import ir
from numba import boolean, int32, void
from numba.extending import intrinsic

from game.coach.features import UNITS

_Operation: TypeAlias = Callable[[Any], int]


def _count_ones(_context: Any, number: Any) -> Any:
    return number(number), lambda _context, builder, _signature, values: builder.ctpop(values[0])


def _lowest_one(_context: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], context.get_constant(boolean, True))

    return number(number), generate


def _add_times(_context: Any, sums: Any, row: Any, factor: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        def whole(index: int) -> Any:
            array = context.make_helper(builder, kind := signature.args[index], values[index])
            return builder.bitcast(array.data, ir.VectorType(context.get_data_type(kind.dtype), UNITS).as_pointer())

        vector = ir.VectorType(ir.IntType(32), UNITS)
        first = builder.insert_element(vector(None), values[2], ir.IntType(32)(0))
        factors = builder.shuffle_vector(first, first, vector(None))
        products = builder.mul(builder.sext(builder.load(whole(1), align=2), vector), factors)
        builder.store(builder.add(builder.load(whole(0), align=4), products), whole(0), align=4)

    return void(sums, row, int32), generate


add_times = cast(Callable[[Any, Any, int], None], intrinsic(_add_times))
"""Adds a row of `UNITS` 16-bit numbers, times a factor, to as many 32-bit sums. Numba's own loop takes them singly."""
count_ones = cast(_Operation, intrinsic(_count_ones))
lowest_one = cast(_Operation, intrinsic(_lowest_one))
int64 = cast(_Operation, np.int64)
"""Widens a small field or a constant. Numba would otherwise compile a function again for each type that it is given."""
