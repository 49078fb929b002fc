import datetime

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("challenges", "0009_peeks_not_null"),
        ("deals", "0009_grade"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Recount",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("player_id", models.BigIntegerField(db_index=True)),
                ("deal_id", models.CharField(max_length=16)),
                (
                    "guest_id",
                    models.BigIntegerField(
                        blank=True, help_text="It waits until this guest has been merged into the player.", null=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rivalry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("won", models.PositiveIntegerField(default=0)),
                ("lost", models.PositiveIntegerField(default=0)),
                ("drawn", models.PositiveIntegerField(default=0)),
                (
                    "streak",
                    models.IntegerField(default=0, help_text="The latest wins in a row, or below 0 the losses."),
                ),
                (
                    "met_at",
                    models.DateTimeField(default=datetime.datetime(1970, 1, 1, 0, 0, tzinfo=datetime.UTC)),
                ),
                (
                    "due",
                    models.BooleanField(
                        default=True, help_text="What they played before it was made has yet to be counted."
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "rivalries",
            },
        ),
        migrations.CreateModel(
            name="Meeting",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "rivalry", "deal", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("at", models.DateTimeField(help_text="When the later game ended.")),
                ("result", models.SmallIntegerField(choices=[(1, "Won"), (0, "Drawn"), (-1, "Lost")])),
                ("first_game", models.CharField(max_length=16)),
                ("first_runs", models.PositiveSmallIntegerField()),
                ("first_turned", models.PositiveSmallIntegerField()),
                ("first_moves", models.PositiveSmallIntegerField()),
                ("second_game", models.CharField(max_length=16)),
                ("second_runs", models.PositiveSmallIntegerField()),
                ("second_turned", models.PositiveSmallIntegerField()),
                ("second_moves", models.PositiveSmallIntegerField()),
                (
                    "challenge",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="challenges.challenge",
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="deals.deal",
                    ),
                ),
                (
                    "rivalry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="meetings",
                        to="rivals.rivalry",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="rivalry",
            index=models.Index(condition=models.Q(("due", True)), fields=["id"], name="rivalry_due"),
        ),
        migrations.AddConstraint(
            model_name="rivalry",
            constraint=models.UniqueConstraint(models.F("first"), models.F("second"), name="one_rivalry_each"),
        ),
        migrations.AddConstraint(
            model_name="rivalry",
            constraint=models.CheckConstraint(
                condition=models.Q(("first__lt", models.F("second"))), name="rivalry_in_order"
            ),
        ),
        migrations.AddIndex(
            model_name="meeting",
            index=models.Index(fields=["rivalry", "at", "deal", "result"], name="meeting_order"),
        ),
    ]
