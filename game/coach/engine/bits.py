"""The processor's own operations on whole numbers, with the types that they have in compiled code."""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np
from numba import boolean
from numba.extending import intrinsic

_Operation: TypeAlias = Callable[[Any], int]


def _count_ones(_context: Any, number: Any) -> Any:
    return number(number), lambda _context, builder, _signature, values: builder.ctpop(values[0])


def _lowest_one(_context: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], context.get_constant(boolean, True))

    return number(number), generate


count_ones = cast(_Operation, intrinsic(_count_ones))
lowest_one = cast(_Operation, intrinsic(_lowest_one))
int64 = cast(_Operation, np.int64)
"""Widens a small field or a constant. Numba would otherwise compile a function again for each type that it is given."""
