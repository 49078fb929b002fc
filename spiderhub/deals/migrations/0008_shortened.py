from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0007_strict_and_old_points"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="shortened",
            field=models.BooleanField(
                db_default=True,
                default=True,
                help_text="False for a match's deal, whose line is the solver's first win.",
            ),
        ),
    ]
