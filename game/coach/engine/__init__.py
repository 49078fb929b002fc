"""The compiled search. Its modules load Numba, so the rest of `game` imports them only when it must search."""
