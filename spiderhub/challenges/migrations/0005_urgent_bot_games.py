from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0004_kinds_peeks_and_bots"),
    ]

    operations = [
        migrations.AddField(
            model_name="pendingbotgame",
            name="urgent",
            field=models.BooleanField(default=False, help_text="A rating waits for it."),
        ),
    ]
