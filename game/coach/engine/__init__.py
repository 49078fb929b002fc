"""The compiled search. Importing its modules loads Numba, so the rest of `game` does that only when it must search."""
