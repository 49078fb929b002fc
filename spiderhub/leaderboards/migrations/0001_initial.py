import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "board", "band", "marks", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("board", models.CharField(max_length=32)),
                ("band", models.IntegerField()),
                ("marks", models.PositiveSmallIntegerField()),
                ("count", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("board", models.CharField(max_length=32)),
                ("band", models.IntegerField(help_text="A coarse step of the order, which `Tally` counts by.")),
                ("sort", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("marks", models.PositiveSmallIntegerField()),
                ("points", models.IntegerField()),
                ("played", models.IntegerField()),
                ("wins", models.IntegerField()),
                (
                    "game",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entry",
                        to="play.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "indexes": [
                    models.Index(fields=["board", "band", "sort", "at", "player", "marks"], name="entry_order"),
                    models.Index(
                        condition=models.Q(("game__isnull", False)), fields=["board", "at"], name="entry_latest"
                    ),
                ],
                "constraints": [models.UniqueConstraint(models.F("player"), models.F("board"), name="one_entry_each")],
            },
        ),
    ]
