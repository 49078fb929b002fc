from typing import Any

from django.db import migrations


def leave_to_the_sweep(apps: Any, schema_editor: Any) -> None:
    """A game with no undo has no peek. The others must be replayed, which `play.peeks` does in batches."""
    apps.get_model("play", "Game").objects.filter(undos__gt=0).update(peeks=None)


class Migration(migrations.Migration):
    dependencies = [("play", "0005_peeks")]

    operations = [migrations.RunPython(leave_to_the_sweep, migrations.RunPython.noop)]
