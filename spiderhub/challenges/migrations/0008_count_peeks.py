from typing import Any

from django.db import migrations

from spiderhub.play.migrations._logs import peeks_after


def count_peeks(apps: Any, schema_editor: Any) -> None:
    """A result may stand at an earlier action than its game's last, and may have outlived the game."""
    results = apps.get_model("challenges", "Result").objects
    uncounted = results.filter(peeks=None).values_list("pk", "game", "game__deal__deck", "seq", "undos")
    for pk, game_id, deck, seq, undos in list(uncounted):
        results.filter(pk=pk).update(peeks=peeks_after(apps, game_id, deck, seq, undos) if game_id else undos)


class Migration(migrations.Migration):
    dependencies = [("challenges", "0007_entries_absence_and_failures"), ("play", "0011_count_peeks")]

    operations = [migrations.RunPython(count_peeks, migrations.RunPython.noop)]
