import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]

    operations = [
        migrations.AlterModelTable("step", "play_step"),
        migrations.RenameModel("Step", "LoggedAction"),
        migrations.CreateModel(
            name="PackedLog",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="packed",
            field=models.BooleanField(default=False, help_text="It has ended, and the sweep has packed its log."),
        ),
        migrations.AddField(
            model_name="game",
            name="played_on",
            field=models.BooleanField(default=False, help_text="It began partway through another game or a solution."),
        ),
        migrations.AddField(
            model_name="review",
            name="tries",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="loggedaction",
            name="game",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="play.game"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", False), ("packed", False)),
                fields=["ended_at"],
                name="game_unpacked",
            ),
        ),
    ]
