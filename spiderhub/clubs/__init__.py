"""Clubs: a link, members, and one table of their dailies for each season."""
