from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from spiderhub.moderation.models import Flag
from tests.spiderhub.people import give_up


def test_flags_stored_under_the_operations_label_keep_their_rows_and_their_content_type(transactional_db, asha):
    game_id, before = give_up(asha.start())["id"], ("operations", "0004_more_signs")
    try:
        MigrationExecutor(connection).migrate([before])
        old_flags = MigrationExecutor(connection).loader.project_state(before).apps.get_model("operations", "Flag")
        stored = old_flags.objects.create(game_id=game_id, sign="pace", evidence="Fast", dismissed=True)
        content_type, _ = ContentType.objects.get_or_create(app_label="operations", model="flag")
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
        ContentType.objects.clear_cache()
    assert list(Flag.objects.values_list("pk", "game", "evidence", "dismissed")) == [(stored.pk, game_id, "Fast", True)]
    assert ContentType.objects.get_for_model(Flag).pk == content_type.pk
    assert Flag.objects.create(game_id=game_id, sign="copy").pk > stored.pk
