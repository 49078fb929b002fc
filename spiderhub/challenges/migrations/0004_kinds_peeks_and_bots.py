from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def copy_peeks(apps: Any, schema_editor: Any) -> None:
    """A game with no undo has no peek. The rest are filled in as their games are counted."""
    apps.get_model("challenges", "Result").objects.filter(undos=0).update(peeks=0)


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0003_terms_and_answers"),
        ("play", "0006_peeks_to_count"),
    ]

    operations = [
        migrations.CreateModel(
            name="PendingBotGame",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                ("claimed_at", models.DateTimeField(blank=True, null=True)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="challenge",
            name="kind",
            field=models.CharField(
                choices=[("friends", "Friends"), ("match", "Match")],
                db_default="friends",
                default="friends",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="peeks",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="Empty until its game's are counted.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="race",
            field=models.BooleanField(default=False, help_text="It has a lobby, and everyone starts on one signal."),
        ),
        migrations.RunPython(copy_peeks, migrations.RunPython.noop),
    ]
