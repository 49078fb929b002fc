from datetime import UTC, datetime


def midday_zone():
    """The time zone where it is about noon, so that a test against a real clock meets no night or change of day."""
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
