"""The hatchling build hook: `[tool.hatch.build.hooks.tdgen]`."""

import os
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.plugin import hookimpl

from ..support.diagnostics import TdgenError
from .config import Table, resolve
from .run import run

_HATCH_KEYS = (
    "dependencies",
    "enable-by-default",
    "require-runtime-dependencies",
    "require-runtime-features",
)


class BuildHook(BuildHookInterface[Any]):
    PLUGIN_NAME = "tdgen"

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name == "sdist":
            return  # It carries the .td files, and a wheel made from it is generated then.
        tables = [
            Table(f"tool.hatch.build.{scope}hooks.tdgen", _HATCH_KEYS)
            for scope in ("", f"targets.{self.target_name}.")
        ]
        try:
            settings = resolve(Path(self.root, "pyproject.toml"), tables)
            if not Path(os.path.abspath(settings.output)).is_relative_to(self.root):
                raise TdgenError(f"'{settings.output}' is outside the project")
            result = run(settings)
        except TdgenError as error:
            self.app.abort(str(error))
            raise
        if settings.check and result.changes:
            self.app.abort(f"{result.diff}error: '{result.output}' is stale")
        if version != "editable":
            # Forced, since the output is usually in .gitignore, which hatchling obeys.
            for file in result.files:
                within = str(file.relative_to(self.root))
                place = self.build_config.get_distribution_path(within)
                build_data["force_include"][str(file)] = place


@hookimpl
def hatch_register_build_hook() -> type[BuildHook]:
    return BuildHook
