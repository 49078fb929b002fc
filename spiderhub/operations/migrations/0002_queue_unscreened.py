from typing import Any

from django.db import migrations


def queue_unscreened(apps: Any, schema_editor: Any) -> None:
    done = apps.get_model("operations", "Screening").objects.values_list("last_entry", flat=True).first() or 0
    apps.get_model("leaderboards", "Entry").objects.filter(pk__gt=done, game__isnull=False).update(screening_due=True)


class Migration(migrations.Migration):
    dependencies = [("operations", "0001_initial"), ("leaderboards", "0002_entry_screening_due")]

    operations = [migrations.RunPython(queue_unscreened, migrations.RunPython.noop)]
