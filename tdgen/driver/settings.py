"""Everything that a build is told, from flags, arguments and `pyproject.toml` alike."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from ..emit.output import Options
from .observations import Observations


class Target(StrEnum):
    XDSL = "xdsl"
    MLIR = "mlir"


TARGETS = tuple(target.value for target in Target)


@dataclass(frozen=True)
class Inputs:
    """What decides the records."""

    files: tuple[Path, ...]
    include_dirs: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()


@dataclass(frozen=True)
class Settings:
    files: tuple[Path, ...] = ()
    include_dirs: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()
    output: Path = Path("generated")
    dialects: tuple[str, ...] = ()
    target: str = TARGETS[0]
    dialect_extension: str | None = None
    natives: tuple[Path, ...] = ()
    templates: Path | None = None
    check: bool = False
    strict: bool = False
    quiet: bool = False
    depfile: Path | None = None
    stamp: Path | None = None
    # The configuration that was read, and the places where it was sought.
    observations: Observations = field(default_factory=dict)

    @property
    def inputs(self) -> Inputs:
        return Inputs(self.files, self.include_dirs, self.defines)

    @property
    def options(self) -> Options:
        return Options(
            dialects=self.dialects,
            templates=self.templates,
            natives=self.natives,
            dialect_extension=self.dialect_extension,
        )
