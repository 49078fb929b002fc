"""Moderation's first tables were released under this app's label, and keep it."""

from spiderhub.moderation.models import Flag, Screening

__all__ = ["Flag", "Screening"]
