import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("challenges", "0001_initial"), ("play", "0002_packed_logs")]

    operations = [
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        help_text="Its turn in the order of standing, with every tie broken."
                    ),
                ),
                (
                    "place",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Shared by equals. None with no move.", null=True
                    ),
                ),
                ("struck", models.BooleanField(default=False)),
                ("seq", models.PositiveSmallIntegerField()),
                ("status", models.CharField(max_length=8)),
                ("runs", models.PositiveSmallIntegerField()),
                ("turned", models.PositiveSmallIntegerField()),
                ("score", models.PositiveSmallIntegerField()),
                ("moves", models.PositiveSmallIntegerField()),
                ("undos", models.PositiveSmallIntegerField()),
                ("hints", models.PositiveIntegerField()),
                ("elapsed_ms", models.PositiveBigIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="challenge",
            name="finished_at",
            field=models.DateTimeField(blank=True, help_text="When its results were stored, for good.", null=True),
        ),
        migrations.AddIndex(
            model_name="challenge",
            index=models.Index(
                condition=models.Q(("finished_at", None)), fields=["closes_at"], name="challenge_deadline"
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="challenge",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="results",
                to="challenges.challenge",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="game",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="play.game"
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(models.F("challenge"), models.F("position"), name="one_result_each"),
        ),
    ]
