from datetime import timedelta
from typing import Any

from django.db import migrations, models

HOUR = timedelta(hours=1)
SLACK = timedelta(seconds=5)


def recover_hours(apps: Any, schema_editor: Any) -> None:
    """A deadline that was never moved still shows the hours that were asked for. The rest keep the default."""
    challenges = apps.get_model("challenges", "Challenge").objects.filter(starts_at=None)
    lengths = challenges.alias(length=models.F("closes_at") - models.F("created_at"))
    moved = lengths.exclude(length__range=(72 * HOUR - SLACK, 72 * HOUR + SLACK))
    for code, created_at, closes_at in list(moved.values_list("pk", "created_at", "closes_at")):
        hours = round((closes_at - created_at) / HOUR)
        if 1 <= hours <= 168 and abs(closes_at - created_at - hours * HOUR) <= SLACK:
            challenges.filter(pk=code).update(hours=hours)


class Migration(migrations.Migration):
    dependencies = [("challenges", "0002_results")]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="hours",
            field=models.FloatField(db_default=72, help_text="As the host asked, which a rematch repeats."),
        ),
        migrations.AddField(
            model_name="invitation",
            name="declined",
            field=models.BooleanField(db_default=False, help_text="Or the player took a seat and left it."),
        ),
        migrations.AddField(
            model_name="seat",
            name="friends_only",
            field=models.BooleanField(db_default=False, help_text="Only a friend's rematch invites this player."),
        ),
        migrations.RunPython(recover_hours, migrations.RunPython.noop),
    ]
