from typing import Any

from django.db import migrations

_ENTRY = "player_id, band, sort, at, marks, points, played, wins, screening_due"
_COPY = """
    INSERT INTO {table} (board, {columns})
    SELECT substr(board, 1, length(board) - 1) || 'strict', {columns} FROM {table} WHERE board LIKE '%:6'
"""


def copy_boards(table: str, columns: str) -> migrations.RunSQL:
    undo = f"DELETE FROM {table} WHERE board LIKE '%:strict'"
    return migrations.RunSQL([_COPY.format(table=table, columns=columns)], [undo])


def keep_old_points(apps: Any, schema_editor: Any) -> None:
    """An entry on any deal holds its points, though only a daily's are added up."""
    apps.get_model("deals", "Deal").objects.filter(casual=False, stocked=False).update(old_points=True)


class Migration(migrations.Migration):
    """A period's Strict board starts as its board for no undo and no hint. Games join it as their peeks are counted."""

    dependencies = [("leaderboards", "0004_strict_and_yardsticks")]

    operations = [
        copy_boards("leaderboards_entry", _ENTRY),
        copy_boards("leaderboards_tally", "band, marks, count"),
        migrations.RunPython(keep_old_points, migrations.RunPython.noop),
    ]
