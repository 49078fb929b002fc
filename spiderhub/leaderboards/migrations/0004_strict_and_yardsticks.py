import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0007_strict_and_old_points"),
        ("leaderboards", "0003_repost_struck"),
        ("play", "0006_peeks_to_count"),
    ]

    operations = [
        migrations.CreateModel(
            name="Yardsticks",
            fields=[
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="deals.deal",
                    ),
                ),
                ("claimed_at", models.DateTimeField()),
                (
                    "results",
                    models.JSONField(
                        blank=True, help_text="Each bot's level, runs, cards turned and moves.", null=True
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "yardsticks",
            },
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(
                    models.Func("marks", output_field=models.BooleanField(), template="(%(expressions)s & 6) = 0")
                ),
                fields=["board", "band", "sort", "at", "player", "marks"],
                name="entry_strict",
            ),
        ),
    ]
