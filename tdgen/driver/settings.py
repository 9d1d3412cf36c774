"""Everything that a build is told, from flags, arguments and `pyproject.toml` alike.

A field of `Settings` is the one definition of a setting: its key, its flag and its kind
all follow from it. A target sees it if `Options` has a field of the same name.
"""

from dataclasses import dataclass, field, fields
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from ..emit.output import Options, Topic
from ..emit.targets import DEFAULT_TARGET, TARGETS
from .observations import Observations

_T = TypeVar("_T")


class Step(Enum):
    """What a setting bears on. A command has the flags of the steps that it takes."""

    READ = auto()
    GENERATE = auto()
    # Where the output is, which says how natives import it.
    PLACE = auto()
    WRITE = auto()
    REPORT = auto()


class Flag(NamedTuple):
    step: Step
    # Its spellings, the long one last, and then a name for its value unless it is a switch.
    usage: str
    help: str


def _flag(default: _T, step: Step, usage: str, help: str) -> _T:
    return field(default=default, metadata={"flag": Flag(step, usage, help)})


class Inputs(Struct, frozen=True):
    """What decides the records."""

    files: tuple[Path, ...]
    include_dirs: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()
    uses: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Settings:
    files: tuple[Path, ...] = ()
    include_dirs: tuple[Path, ...] = _flag(
        (), Step.READ, "-I --include-dir DIR", "Look for includes here."
    )
    defines: tuple[str, ...] = _flag(
        (), Step.READ, "-D --define NAME", "Define a macro."
    )
    uses: tuple[Path, ...] = _flag(
        (), Step.READ, "--uses PACKAGE", "Import what this generated package has."
    )
    quiet: bool = _flag(
        False, Step.READ, "-q --quiet", "Print no progress and no summary."
    )

    dialects: tuple[str, ...] = _flag(
        (), Step.GENERATE, "--dialect NAME", "Take only this dialect."
    )
    natives: tuple[Path, ...] = _flag(
        (), Step.GENERATE, "--natives FILE.py", "A module of natives."
    )
    cpp: tuple[Path, ...] = _flag(
        (), Step.GENERATE, "--cpp PATH", "Translate the C++ in this file or folder."
    )
    canonicalize: tuple[str, ...] = _flag(
        (), Step.GENERATE, "--canonicalize SET", "Canonicalize with these patterns."
    )
    templates: Path | None = _flag(
        None, Step.GENERATE, "--templates DIR", "Templates that replace tdgen's own."
    )
    ship_td: bool = _flag(
        False, Step.GENERATE, "--ship-td", "Copy the .td files in, for --uses."
    )
    target: str = _flag(
        DEFAULT_TARGET,
        Step.GENERATE,
        f"--target {'|'.join(TARGETS)}",
        "What to generate.",
    )
    dialect_extension: str | None = _flag(
        None, Step.GENERATE, "--dialect-extension NAME", "For --target mlir."
    )

    output: Path = _flag(
        Path("generated"),
        Step.PLACE,
        "-o --output DIR",
        "The output folder, if not 'generated'.",
    )
    check: bool = _flag(
        False,
        Step.WRITE,
        "--check",
        "Write nothing; if stale, print a diff and exit 1.",
    )
    strict: bool = _flag(
        False, Step.WRITE, "--strict", "Fail if anything exists only in C++."
    )
    strict_on: tuple[str, ...] = _flag(
        (), Step.WRITE, "--strict-on TOPIC", f"Fail only for: {', '.join(Topic)}."
    )
    depfile: Path | None = _flag(
        None, Step.WRITE, "-d --depfile FILE", "List the inputs for Make or Ninja."
    )
    stamp: Path | None = _flag(
        None, Step.WRITE, "--stamp FILE", "Touch this file, the depfile's target."
    )

    ir: tuple[Path, ...] = _flag(
        (),
        Step.REPORT,
        "--ir PATH",
        "Try this .mlir file or folder. Runs your natives.",
    )
    stubs: bool = _flag(
        False, Step.REPORT, "--stubs", "Print a module of natives to fill in."
    )

    # No setting: the configuration that was read, and the places where it was sought.
    observations: Observations = field(default_factory=dict)

    @property
    def inputs(self) -> Inputs:
        return Inputs(**self._values_for(Inputs))

    @property
    def options(self) -> Options:
        return Options(**self._values_for(Options))

    def _values_for(self, part: type[Struct]) -> dict[str, Any]:
        return {n: getattr(self, n) for n in part.__struct_fields__ if n in KINDS}


class Kind(Struct, frozen=True):
    description: str
    item: type
    is_list: bool = False


_KINDS_BY_TYPE: dict[object, Kind] = {
    bool: Kind("true or false", bool),
    **dict.fromkeys([str, str | None], Kind("a string", str)),
    **dict.fromkeys([Path, Path | None], Kind("a path", Path)),
    tuple[str, ...]: Kind("a list of strings", str, is_list=True),
    tuple[Path, ...]: Kind("a list of paths", Path, is_list=True),
}
_FIELDS = [f for f in fields(Settings) if f.name != "observations"]

KINDS = {f.name: _KINDS_BY_TYPE[f.type] for f in _FIELDS}
FLAGS: dict[str, Flag] = {f.name: f.metadata["flag"] for f in _FIELDS if f.metadata}
