"""Screening, flags, strikes and the audit."""
