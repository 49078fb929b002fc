"""Puts the front end, with its catalogs compiled, inside the wheel. It needs no GNU gettext."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontendHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runpy.run_path(str(Path(self.root, "scripts", "messages.py")))["compile_catalogs"]()
        if version != "editable":
            build_data["force_include"]["frontend"] = "spiderhub/frontend"
