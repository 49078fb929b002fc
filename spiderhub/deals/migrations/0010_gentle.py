from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0009_grade"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="gentle",
            field=models.BooleanField(
                db_default=False, default=False, help_text="A casual deal that a beginner nearly always wins."
            ),
        ),
    ]
