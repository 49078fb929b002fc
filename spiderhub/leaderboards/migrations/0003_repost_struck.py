from typing import Any

from django.db import migrations


def repost_struck(apps: Any, schema_editor: Any) -> None:
    """A total that lost a struck result still has that result's time, which breaks its ties."""
    apps.get_model("play", "Game").objects.filter(ranked=True, struck=True).update(board_due=True)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0002_entry_screening_due"), ("play", "0002_packed_logs")]

    operations = [migrations.RunPython(repost_struck, migrations.RunPython.noop)]
