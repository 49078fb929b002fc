from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q


def find_played_on(apps: Any, schema_editor: Any) -> None:
    """Copied actions all have the time 0, which otherwise only a game's first has. Ended games need no mark."""
    second = apps.get_model("play", "LoggedAction").objects.filter(game=OuterRef("pk"), seq=1, at_ms=0)
    unfinished = apps.get_model("play", "Game").objects.filter(ranked=False, ended_at=None, seq__gt=0)
    unfinished.filter(Q(started_at=None) | Exists(second)).update(played_on=True)


class Migration(migrations.Migration):
    dependencies = [("play", "0002_packed_logs")]

    operations = [migrations.RunPython(find_played_on, migrations.RunPython.noop)]
