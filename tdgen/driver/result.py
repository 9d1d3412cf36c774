"""What a build gives back."""

from dataclasses import dataclass, field
from pathlib import Path

from ..emit.output import Unchecked
from .observations import Observations


@dataclass(frozen=True)
class Change:
    """A file's text before and after. None stands for no file."""

    path: Path
    old: str | None = field(repr=False)
    new: str | None = field(repr=False)

    def diff(self) -> str:
        from difflib import unified_diff

        name = self.path.as_posix()
        lines = unified_diff(
            (self.old or "").splitlines(keepends=True),
            (self.new or "").splitlines(keepends=True),
            "/dev/null" if self.old is None else name,
            "/dev/null" if self.new is None else name,
        )
        no_newline = "\n\\ No newline at end of file\n"
        return "".join(s if s.endswith("\n") else s + no_newline for s in lines)


@dataclass(frozen=True)
class BuildResult:
    output: Path
    # Every generated file, changed or not.
    files: tuple[Path, ...]
    # What the build changed or, with `check`, what it would change.
    changes: tuple[Change, ...]
    dialects: tuple[str, ...]
    op_count: int
    # The checks that exist only in C++.
    unchecked: tuple[Unchecked, ...]
    # The files and folders that were read.
    dependencies: tuple[Path, ...]
    # The state of the disk in which the same build has nothing to do.
    observations: Observations = field(repr=False)

    @property
    def diff(self) -> str:
        """The changes as a unified diff; empty if the output was up to date."""
        return "".join(change.diff() for change in self.changes)
