from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0011_count_peeks"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="game_peeks_due",
        ),
        migrations.AlterField(
            model_name="game",
            name="peeks",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
    ]
