"""Dates with the day first, as in the site's British English and in Hindi."""

DATE_FORMAT = "j M Y"
MONTH_DAY_FORMAT = "j F"
