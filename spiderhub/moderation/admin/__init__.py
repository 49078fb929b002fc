"""The admin of players, games, clubs, tournaments, flags and reports. All that an operator does there is moderation."""

from spiderhub.moderation.admin import clubs, flags, games, players, reports, tournaments

__all__ = ["clubs", "flags", "games", "players", "reports", "tournaments"]
