from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="closed_at",
            field=models.DateTimeField(blank=True, help_text="Once this is set, no clock reopens the deal.", null=True),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("closed_at", None), ("closes_at__isnull", False)),
                fields=["closes_at"],
                name="deal_closing",
            ),
        ),
    ]
