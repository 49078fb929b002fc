from typing import Any

from django.db import migrations, transaction

from spiderhub.accounts.names import folded_skeleton, shown_skeleton

BATCH = 500


def fill_skeletons(apps: Any, schema_editor: Any) -> None:
    """Oldest first, so that the later of two lookalikes is the twin. If it is stopped, it carries on from there."""
    connection = schema_editor.connection
    players = apps.get_model("accounts", "Player").objects.using(connection.alias)
    update = "UPDATE accounts_player SET shown_skeleton = %s, folded_skeleton = %s, twin = %s WHERE id = %s"
    last = 0
    while batch := list(
        players.filter(pk__gt=last).order_by("pk").values_list("pk", "username", "shown_skeleton")[:BATCH]
    ):
        last = batch[-1][0]
        due = [(pk, shown_skeleton(name), folded_skeleton(name)) for pk, name, filled in batch if filled is None]
        with transaction.atomic(connection.alias), connection.cursor() as cursor:
            held_shown = _held(players, "shown_skeleton", [shown for _, shown, _ in due])
            held_folded = _held(players, "folded_skeleton", [folded for _, _, folded in due])
            rows = []
            for pk, shown, folded in due:
                rows.append((shown, folded, pk if shown in held_shown or folded in held_folded else 0, pk))
                held_shown.add(shown)
                held_folded.add(folded)
            cursor.executemany(update, rows)


def _held(players: Any, field: str, skeletons: list[str]) -> set[str]:
    return set(players.filter(**{f"{field}__in": skeletons}).values_list(field, flat=True))


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("accounts", "0002_name_skeletons")]
    operations = [migrations.RunPython(fill_skeletons, migrations.RunPython.noop)]
