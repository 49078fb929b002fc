"""The processor's own ways to count bits."""

from typing import Any

from numba import boolean
from numba.extending import intrinsic


@intrinsic
def count_ones(_context: Any, number: Any) -> Any:
    return number(number), lambda _context, builder, _signature, values: builder.ctpop(values[0])


@intrinsic
def lowest_one(_context: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], context.get_constant(boolean, True))

    return number(number), generate
