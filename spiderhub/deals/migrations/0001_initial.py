import django.utils.timezone
from django.db import migrations, models

import spiderhub.core.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="DealSecret",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=spiderhub.core.ids.new_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.TextField(unique=True)),
                ("suits", models.PositiveSmallIntegerField()),
                ("day", models.DateField(blank=True, db_index=True, null=True)),
                ("seed", models.TextField(blank=True)),
                ("private", models.BooleanField(default=False)),
                ("key", models.CharField(max_length=64)),
                ("deck", models.TextField()),
                ("line", models.JSONField()),
                ("par", models.PositiveSmallIntegerField()),
                (
                    "stocked",
                    models.BooleanField(default=False, help_text="Made ahead of need, and not yet given to anyone."),
                ),
                ("closes_at", models.DateTimeField(blank=True, null=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("stocked", True)), fields=["suits", "private"], name="deal_stock")
                ],
            },
        ),
    ]
