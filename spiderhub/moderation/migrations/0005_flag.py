from functools import partial
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def relabel(old: str, new: str, apps: Any, schema_editor: Any) -> None:
    """The admin's history of flags, and the permissions on them, hang on this row."""
    types = apps.get_model("contenttypes", "ContentType").objects.using(schema_editor.connection.alias)
    types.filter(app_label=old, model="flag").update(app_label=new)


FLAG = migrations.CreateModel(
    name="Flag",
    fields=[
        ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
        (
            "sign",
            models.CharField(
                choices=[
                    ("pace", "Inhuman pace"),
                    ("solver_line", "The solver's own line"),
                    ("copy", "Repeats an earlier game"),
                    ("coach", "Follows the coach"),
                    ("fed_rating", "A rating fed by one loser"),
                ],
                max_length=16,
            ),
        ),
        ("evidence", models.TextField()),
        ("raised_at", models.DateTimeField(default=django.utils.timezone.now)),
        ("dismissed", models.BooleanField(default=False)),
        (
            "game",
            models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="flags", to="play.game"
            ),
        ),
    ],
    options={"constraints": [models.UniqueConstraint(models.F("game"), models.F("sign"), name="one_flag_each")]},
)


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("moderation", "0004_leases"),
        ("operations", "0005_move_flag"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[FLAG]),
        migrations.RunPython(
            partial(relabel, "operations", "moderation"), partial(relabel, "moderation", "operations")
        ),
    ]
