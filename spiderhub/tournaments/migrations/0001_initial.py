import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import spiderhub.challenges.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("challenges", "0006_rounds"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField(blank=True, help_text="What they go by here.")),
                ("active", models.BooleanField(default=True, help_text="They get a seat in the next round.")),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entrants",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "challenge",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="round", to="challenges.challenge"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "game",
                    models.CharField(
                        help_text="An id, which stays if it is deleted.",
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="appearances",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="appearances", to="tournaments.round"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "code",
                    models.CharField(
                        default=spiderhub.challenges.models.new_code,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("title", models.TextField()),
                ("host_seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("suits", models.PositiveSmallIntegerField()),
                ("length", models.PositiveSmallIntegerField(help_text="In rounds.")),
                ("minutes", models.FloatField(help_text="Each round's time limit.")),
                ("strict", models.BooleanField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "starts_at",
                    models.DateTimeField(blank=True, help_text="With this, its rounds start by themselves.", null=True),
                ),
                ("started", models.PositiveSmallIntegerField(default=0, help_text="How many rounds have.")),
                (
                    "playing",
                    models.BooleanField(default=False, help_text="The latest round's finish has yet to be taken in."),
                ),
                (
                    "next_at",
                    models.DateTimeField(blank=True, help_text="When the next round starts by itself.", null=True),
                ),
                ("lapses_at", models.DateTimeField(help_text="When it ends, if no round has been started by then.")),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "current",
                    models.ForeignKey(
                        blank=True,
                        help_text="The latest round.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="challenges.challenge",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="round",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="entrants", to="tournaments.tournament"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(condition=models.Q(("ended_at", None)), fields=["lapses_at"], name="tournament_open"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(models.F("tournament"), models.F("number"), name="one_round_each"),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                models.F("tournament"), models.F("player"), condition=models.Q(("active", True)), name="entered_once"
            ),
        ),
    ]
