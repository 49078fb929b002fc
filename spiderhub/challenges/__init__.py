"""Challenges, races and their socket."""
