"""Flags were released under this app's label, and keep it."""

from spiderhub.moderation.models import Flag

__all__ = ["Flag"]
