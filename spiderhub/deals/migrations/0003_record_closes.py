from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone


def record_closes(apps: Any, schema_editor: Any) -> None:
    apps.get_model("deals", "Deal").objects.filter(closes_at__lte=timezone.now()).update(closed_at=F("closes_at"))


class Migration(migrations.Migration):
    dependencies = [("deals", "0002_deal_closed_at")]

    operations = [migrations.RunPython(record_closes, migrations.RunPython.noop)]
