import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0001_screening"),
        ("play", "0008_lessons"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="NameScan",
            fields=[
                ("version", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("last_player", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField(help_text="The player's, when it was made.")),
                (
                    "page",
                    models.CharField(blank=True, help_text="Where a name other than theirs is shown.", max_length=200),
                ),
                ("reason", models.TextField(blank=True)),
                ("automatic", models.BooleanField(default=False, help_text="Made by the name check.")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="play.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(condition=models.Q(("closed", False)), fields=["id"], name="report_queue")],
            },
        ),
    ]
