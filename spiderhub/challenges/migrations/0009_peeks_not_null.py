from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0008_count_peeks"),
    ]

    operations = [
        migrations.AlterField(
            model_name="result",
            name="peeks",
            field=models.PositiveSmallIntegerField(),
        ),
    ]
