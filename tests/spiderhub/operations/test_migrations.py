import pytest
from django.apps import apps
from django.core.management import call_command

OURS = [app.label for app in apps.get_app_configs() if app.name.startswith("spiderhub.")]


# Each app is named, because Django otherwise passes over one that has models but no migrations folder.
@pytest.mark.parametrize("app", OURS)
def test_every_change_to_a_model_has_its_migration(db, app, capsys):
    call_command("makemigrations", app, check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out
