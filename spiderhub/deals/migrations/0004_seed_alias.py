import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0003_record_closes"),
    ]

    operations = [
        migrations.CreateModel(
            name="SeedAlias",
            fields=[
                ("name", models.TextField(primary_key=True, serialize=False)),
                ("deal", models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to="deals.deal")),
            ],
        ),
    ]
