import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0007_game_shown"),
    ]

    operations = [
        migrations.CreateModel(
            name="Screening",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to="play.game"
                    ),
                ),
                ("due", models.BooleanField(default=True, help_text="It has yet to be compared with other games.")),
                (
                    "opening",
                    models.CharField(blank=True, help_text="A digest of its deal and first actions.", max_length=16),
                ),
                (
                    "opened_at",
                    models.DateTimeField(blank=True, help_text="When the last of those was made.", null=True),
                ),
                (
                    "coach_due_at",
                    models.DateTimeField(blank=True, help_text="Until it has been compared with the coach.", null=True),
                ),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("due", True)), fields=["due"], name="screening_due"),
                    models.Index(fields=["opening", "opened_at"], name="screening_opening"),
                    models.Index(
                        condition=models.Q(("coach_due_at__isnull", False)),
                        fields=["coach_due_at"],
                        name="screening_coach_due",
                    ),
                ],
            },
        ),
    ]
