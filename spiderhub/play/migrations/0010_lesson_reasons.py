from typing import Any

from django.db import migrations

import game as rules
from game.coach.teaching import reason_for
from spiderhub.play.migrations._logs import position_after


def correct_reasons(apps: Any, schema_editor: Any) -> None:
    """A stored reason may speak of moves that lie beyond the lesson's steps."""
    stored = apps.get_model("play", "Lessons").objects
    for game_id in list(stored.filter(found__isnull=False).values_list("pk", flat=True)):
        found, deck = stored.values_list("found", "game__deal__deck").get(pk=game_id)
        corrected = [lesson | {"reason": _reason(apps, game_id, deck, lesson)} for lesson in found]
        if corrected != found:
            stored.filter(pk=game_id).update(found=corrected)


def _reason(apps: Any, game_id: str, deck: str, lesson: dict[str, Any]) -> str:
    if not (position := position_after(apps, game_id, deck, lesson["seq"])):
        return str(lesson["reason"])
    played, *better = map(rules.action_from_json, [lesson["played"], *lesson["better"]])
    return reason_for(rules.View.of(position.table), played, better).value


class Migration(migrations.Migration):
    dependencies = [("play", "0009_game_by_time")]

    operations = [migrations.RunPython(correct_reasons, migrations.RunPython.noop)]
