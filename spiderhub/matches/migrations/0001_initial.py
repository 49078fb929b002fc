import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("challenges", "0004_kinds_peeks_and_bots"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="RatingTally",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "suits", "listing", "points", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("suits", models.PositiveSmallIntegerField()),
                ("listing", models.CharField(choices=[("people", "People"), ("bots", "Bots")], max_length=8)),
                ("points", models.IntegerField()),
                ("count", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "challenge",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="match",
                        serialize=False,
                        to="challenges.challenge",
                    ),
                ),
                ("suits", models.PositiveSmallIntegerField()),
                ("waiting", models.BooleanField(help_text="For a rival. These rows are the queue.")),
                (
                    "asked_from",
                    models.CharField(
                        blank=True, help_text="A digest of an address, while it is waiting.", max_length=16
                    ),
                ),
                (
                    "chosen_bot",
                    models.PositiveSmallIntegerField(blank=True, help_text="Its level, in practice.", null=True),
                ),
                (
                    "unrated",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("practice", "Practice"),
                            ("same_address", "Same Address"),
                            ("met_often", "Met Often"),
                            ("cancelled", "Cancelled"),
                            ("absent", "Absent"),
                            ("no_bot", "No Bot"),
                            ("no_moves", "No Moves"),
                        ],
                        max_length=16,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "indexes": [models.Index(condition=models.Q(("waiting", True)), fields=["suits"], name="match_queue")],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("suits", models.PositiveSmallIntegerField()),
                ("mu", models.FloatField(default=1500.0)),
                ("sigma", models.FloatField(default=300.0)),
                ("points", models.IntegerField(default=1500, help_text="As it is shown.")),
                ("matches", models.PositiveIntegerField(default=0)),
                (
                    "listing",
                    models.CharField(
                        blank=True,
                        choices=[("people", "People"), ("bots", "Bots")],
                        help_text="None if provisional or banned.",
                        max_length=8,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "game",
                    models.CharField(blank=True, help_text="An id, which stays if the game is deleted.", max_length=16),
                ),
                ("mu", models.FloatField(help_text="As the match began.")),
                ("sigma", models.FloatField()),
                (
                    "score",
                    models.FloatField(blank=True, help_text="1, 0.5 or 0, once the match is decided.", null=True),
                ),
                ("struck", models.BooleanField(default=False, help_text="Its game was, when the match was decided.")),
                ("due", models.BooleanField(default=False, help_text="Its rating has yet to take in its score.")),
                (
                    "number",
                    models.PositiveIntegerField(blank=True, help_text="Among its rating's matches, from 1.", null=True),
                ),
                ("mu_before", models.FloatField(blank=True, null=True)),
                ("mu_after", models.FloatField(blank=True, null=True)),
                ("sigma_after", models.FloatField(blank=True, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sides", to="matches.match"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="sides",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rating",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        help_text="The one that was staked. A login during the match cannot put another in its place.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="sides",
                        to="matches.rating",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["suits", "listing", "-points", "id"], name="rating_order"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(models.F("player"), models.F("suits"), name="one_rating_each"),
        ),
        migrations.AddIndex(
            model_name="side",
            index=models.Index(condition=models.Q(("due", True)), fields=["rating"], name="side_due"),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(models.F("rating"), models.F("number"), name="each_match_once"),
        ),
    ]
