"""Matches against one rival, and the ratings that they move."""
