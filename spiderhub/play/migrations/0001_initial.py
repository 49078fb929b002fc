import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import spiderhub.core.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("deals", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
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
                ("ranked", models.BooleanField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "playing"),
                            ("won", "won"),
                            ("resigned", "resigned"),
                            ("expired", "expired"),
                        ],
                        default="playing",
                        max_length=8,
                    ),
                ),
                ("seq", models.PositiveSmallIntegerField(default=0)),
                ("moves", models.PositiveSmallIntegerField(default=0)),
                ("undos", models.PositiveSmallIntegerField(default=0)),
                ("score", models.PositiveSmallIntegerField(default=500)),
                ("runs", models.PositiveSmallIntegerField(default=0, help_text="In the best position reached.")),
                ("turned", models.PositiveSmallIntegerField(default=0, help_text="In the best position reached.")),
                ("elapsed_ms", models.PositiveBigIntegerField(default=0)),
                ("hints", models.PositiveIntegerField(default=0)),
                ("hinted_seq", models.SmallIntegerField(default=-1, help_text="Where the last hint was taken.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "started_at",
                    models.DateTimeField(
                        blank=True, help_text="The first action, or a race's start signal.", null=True
                    ),
                ),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("expires_at", models.DateTimeField(blank=True, null=True)),
                ("struck", models.BooleanField(default=False, help_text="Taken off every board by an operator.")),
                (
                    "board_due",
                    models.BooleanField(
                        default=False, help_text="The boards have yet to take in a change to this game."
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="deals.deal",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game", "seq", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("seq", models.PositiveSmallIntegerField()),
                ("action", models.CharField(max_length=20)),
                ("at_ms", models.PositiveBigIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="play.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to="play.game"
                    ),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("claimed_at", models.DateTimeField(blank=True, null=True)),
                ("last_winnable", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("line", models.JSONField(blank=True, default=list)),
                ("proved_lost", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("last_winnable", None)), fields=["asked_at"], name="review_queue")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "deal"], name="game_by_player"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ended_at", None), ("expires_at__isnull", False)),
                fields=["expires_at"],
                name="game_expiry",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(condition=models.Q(("board_due", True)), fields=["board_due"], name="game_board_due"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                models.F("deal"), models.F("player"), condition=models.Q(("ranked", True)), name="one_ranked_game"
            ),
        ),
    ]
