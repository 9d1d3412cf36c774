"""The hatchling build hook: `[tool.hatch.build.hooks.tdgen]`."""

import os
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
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
    _scratch: "TemporaryDirectory[str] | None" = None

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
        # Forced, since the output is usually in .gitignore, which hatchling obeys.
        places = {file: self._place(file) for file in result.files}
        places |= dict(_natives(settings.natives, settings.output, places))
        if version == "editable":
            places = self._path_file(places)
        build_data["force_include"] |= {str(f): str(at) for f, at in places.items()}

    def finalize(self, version: str, build_data: Any, artifact_path: str) -> None:
        if self._scratch:
            self._scratch.cleanup()

    def _place(self, file: Path) -> Path:
        within = os.path.relpath(file, self.root)
        return Path(self.build_config.get_distribution_path(within))

    def _path_file(self, places: dict[Path, Path]) -> dict[Path, Path]:
        """A `.pth` file, which exposes the files where they are."""
        folders = {
            file.absolute().parents[len(at.parts) - 1] for file, at in places.items()
        }
        self._scratch = TemporaryDirectory()
        name = f"_{self.metadata.core.name.replace('-', '_')}_tdgen.pth"
        file = Path(self._scratch.name, name)
        file.write_bytes(b"".join(bytes(folder) + b"\n" for folder in sorted(folders)))
        return {file: Path(name)}


def _natives(
    modules: Iterable[Path], output: Path, generated: dict[Path, Path]
) -> Iterator[tuple[Path, Path]]:
    """Each module of natives and its packages, at the names by which they are imported."""
    for module in map(Path.resolve, modules):
        if module.parent == output.resolve():
            yield module, generated[output / "__init__.py"].with_name(module.name)
        elif "site-packages" not in module.parts:  # That is another distribution's.
            marks = (folder / "__init__.py" for folder in module.parents)
            files = [module, *takewhile(Path.is_file, marks)]
            top = module.parents[len(files) - 1]
            yield from ((file, file.relative_to(top)) for file in files)


@hookimpl
def hatch_register_build_hook() -> type[BuildHook]:
    return BuildHook
