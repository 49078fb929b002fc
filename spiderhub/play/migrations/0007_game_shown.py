from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0006_peeks_to_count")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="shown",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Its player was sent the cards after a shared start."
            ),
        ),
    ]
