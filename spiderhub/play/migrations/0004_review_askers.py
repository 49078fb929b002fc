from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0003_find_played_on")]

    operations = [
        migrations.AddField(
            model_name="review",
            name=name,
            field=models.CharField(blank=True, db_default="", help_text="A digest, while it is queued.", max_length=16),
        )
        for name in ("asked_from", "asked_by")
    ]
