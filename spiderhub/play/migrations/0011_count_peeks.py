from typing import Any

from django.db import migrations

from spiderhub.play.migrations._logs import peeks_after

BATCH = 500


def count_peeks(apps: Any, schema_editor: Any) -> None:
    uncounted = apps.get_model("play", "Game").objects.filter(peeks=None).order_by("created_at")
    while uncounted.exists():
        count_in(apps, uncounted[:BATCH])


def count_in(apps: Any, batch: Any) -> None:
    """An uncounted game stands on the boards as one that peeked, so those that did not are posted again."""
    fields = ("pk", "deal__deck", "seq", "undos", "ranked", "ended_at")
    for game_id, deck, seq, undos, ranked, ended_at in list(batch.values_list(*fields)):
        peeks = peeks_after(apps, game_id, deck, seq, undos)
        due = {"board_due": True} if ranked and ended_at and not peeks else {}
        batch.model.objects.filter(pk=game_id).update(peeks=peeks, **due)


class Migration(migrations.Migration):
    dependencies = [("play", "0010_lesson_reasons")]

    operations = [migrations.RunPython(count_peeks, migrations.RunPython.noop)]
