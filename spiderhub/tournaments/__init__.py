"""Tournaments: an evening of races, whose points add up in one table."""
