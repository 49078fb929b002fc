"""Finds each app's part in merging, deleting and exporting a player, so that no list of them is kept by hand.

An app that stores anything about players has a module `player_data`, with whichever of these it needs:

- `RELATIONS` names its fields that refer to a player. A test fails on any such field that no app names.
- `merge(guest, player)` and `delete(player)` each do one small step, inside a transaction that has locked the players,
  and say whether they found anything to do. One that finds nothing must take no lock.
- `export(player)` gives querysets of JSON values, by their names in the download.

Apps are called in the order of `INSTALLED_APPS`, which lists each before its dependencies.
"""

from functools import cache
from importlib import import_module
from typing import Any

from django.apps import apps
from django.utils.module_loading import module_has_submodule


@cache
def each(name: str) -> list[Any]:
    """What every app's `player_data` defines under `name`."""
    having = [app.name for app in apps.get_app_configs() if module_has_submodule(app.module, "player_data")]
    modules = [import_module(f"{app}.player_data") for app in having]
    return [getattr(module, name) for module in modules if hasattr(module, name)]
