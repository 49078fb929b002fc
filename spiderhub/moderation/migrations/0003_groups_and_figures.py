from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from django.db.models import F, Value
from django.db.models.functions import Concat


def keep_the_page(apps: Any, schema_editor: Any) -> None:
    reports = apps.get_model("moderation", "Report").objects.exclude(page="")
    reports.update(
        reason=Concat(Value("About a name on "), F("page"), Value(": "), F("reason"), output_field=models.TextField())
    )


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("moderation", "0002_reports"),
        ("tournaments", "0003_removed"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RunPython(keep_the_page, migrations.RunPython.noop),
        migrations.CreateModel(
            name="DayFigures",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("players", models.PositiveIntegerField(help_text="Those who started a game.")),
                ("new_players", models.PositiveIntegerField()),
                ("games", models.PositiveIntegerField()),
                ("ranked", models.PositiveIntegerField()),
                ("reports", models.PositiveIntegerField()),
            ],
        ),
        migrations.RemoveField(
            model_name="namescan",
            name="last_player",
        ),
        migrations.RemoveField(
            model_name="report",
            name="page",
        ),
        migrations.AddField(
            model_name="namescan",
            name="reached",
            field=models.JSONField(default=dict, help_text="The last key that was checked, by model."),
        ),
        migrations.AddField(
            model_name="report",
            name="club",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="clubs.club"
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="tournament",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tournaments.tournament",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="made_at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="report",
            name="name",
            field=models.TextField(help_text="As it was shown."),
        ),
        migrations.AlterField(
            model_name="report",
            name="player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
