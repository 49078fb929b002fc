"""The home page, calendar, profile, guide, languages and installing."""
