from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="screening_due",
            field=models.BooleanField(default=False, help_text="Its game has yet to be screened."),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(condition=models.Q(("screening_due", True)), fields=["id"], name="entry_screening_due"),
        ),
    ]
