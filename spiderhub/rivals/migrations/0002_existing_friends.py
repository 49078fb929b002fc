from itertools import islice
from typing import Any

from django.db import migrations
from django.db.models import F


def add_rivalries(apps: Any, schema_editor: Any) -> None:
    """Each is due, so the job or its first reader counts what the two have played."""
    alias, rivalry = schema_editor.connection.alias, apps.get_model("rivals", "Rivalry")
    friendships = apps.get_model("accounts", "Player").friends.through.objects.using(alias)
    pairs = iter(
        friendships.filter(from_player__lt=F("to_player")).order_by("pk").values_list("from_player", "to_player")
    )
    while batch := [rivalry(first_id=first, second_id=second) for first, second in islice(pairs, 1000)]:
        rivalry.objects.using(alias).bulk_create(batch, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_repeated_requests"), ("rivals", "0001_initial")]
    operations = [migrations.RunPython(add_rivalries, migrations.RunPython.noop)]
