import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import spiderhub.core.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                ("suits", models.PositiveSmallIntegerField()),
                ("strict", models.BooleanField(default=False, help_text="Only strict games count.")),
                ("first_day", models.DateField()),
                ("last_day", models.DateField(db_index=True)),
                (
                    "dropped",
                    models.PositiveSmallIntegerField(default=0, help_text="How many of each member's worst days."),
                ),
                (
                    "id",
                    models.CharField(
                        default=spiderhub.core.ids.new_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.TextField()),
                ("invite", models.CharField(default=spiderhub.core.ids.new_id, max_length=16, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("suits", models.PositiveSmallIntegerField()),
                ("strict", models.BooleanField(default=False, help_text="Only strict games count.")),
                ("first_day", models.DateField()),
                ("last_day", models.DateField(db_index=True)),
                (
                    "dropped",
                    models.PositiveSmallIntegerField(default=0, help_text="How many of each member's worst days."),
                ),
                ("stored", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seasons", to="clubs.club"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeasonResult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField(blank=True)),
                ("points", models.PositiveIntegerField()),
                ("days", models.JSONField(help_text="Points by ISO date.")),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="clubs.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField(help_text="What they go by here.")),
                (
                    "appointed",
                    models.BooleanField(default=False, help_text="They made the club, or were last handed it."),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="clubs.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(models.F("club"), models.F("player"), name="member_once")],
            },
        ),
        migrations.AddIndex(
            model_name="season",
            index=models.Index(condition=models.Q(("stored", False)), fields=["last_day"], name="season_to_store"),
        ),
        migrations.AddIndex(
            model_name="seasonresult",
            index=models.Index(fields=["season", "-points"], name="season_result_order"),
        ),
    ]
