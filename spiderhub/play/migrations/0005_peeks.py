from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0004_review_askers")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="peeks",
            field=models.PositiveSmallIntegerField(
                blank=True,
                db_default=0,
                default=0,
                help_text="Empty until a sweep has counted an old game's.",
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(condition=models.Q(("peeks", None)), fields=["created_at"], name="game_peeks_due"),
        ),
    ]
