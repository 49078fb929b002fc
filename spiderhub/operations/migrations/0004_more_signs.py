from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("operations", "0003_delete_screening"),
    ]

    operations = [
        migrations.AlterField(
            model_name="flag",
            name="sign",
            field=models.CharField(
                choices=[
                    ("pace", "Inhuman pace"),
                    ("solver_line", "The solver's own line"),
                    ("copy", "Repeats an earlier game"),
                    ("coach", "Follows the coach"),
                    ("fed_rating", "A rating fed by one loser"),
                ],
                max_length=16,
            ),
        ),
    ]
