from typing import Any

from django.db import migrations, models


def keep_old_points(apps: Any, schema_editor: Any) -> None:
    apps.get_model("deals", "Deal").objects.exclude(day=None).update(old_points=True)


class Migration(migrations.Migration):
    dependencies = [("deals", "0006_casual_deals")]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="strict",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Its ranked games may neither peek nor take a hint."
            ),
        ),
        migrations.AddField(
            model_name="deal",
            name="old_points",
            field=models.BooleanField(
                db_default=False, default=False, help_text="A daily that earns points by the first release's rule."
            ),
        ),
        migrations.RunPython(keep_old_points, migrations.RunPython.noop),
    ]
