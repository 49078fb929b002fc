from typing import Any

from django.db import migrations

from spiderhub.deals.seeds import clean

BATCH = 500


def fill_aliases(apps: Any, schema_editor: Any) -> None:
    """Each write stands alone and can be repeated, so this can be stopped and run again."""
    database = schema_editor.connection.alias
    deals = apps.get_model("deals", "Deal").objects.using(database)
    aliases = apps.get_model("deals", "SeedAlias").objects.using(database)
    last = ""
    while batch := list(deals.filter(pk__gt=last).order_by("pk").values_list("pk", "suits", "seed", "made_at")[:BATCH]):
        last = batch[-1][0]
        for pk, suits, seed, made_at in batch:
            if (plain := clean(seed)) in ("", seed):
                continue
            name = f"seed:{suits}:{plain}"
            if not (deals.filter(name=name).exists() or aliases.filter(name=name, deal__made_at__lte=made_at).exists()):
                aliases.update_or_create(name=name, defaults={"deal_id": pk})


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("deals", "0004_seed_alias")]
    operations = [migrations.RunPython(fill_aliases, migrations.RunPython.noop)]
