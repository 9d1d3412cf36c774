"""What a target is asked for, and what it gives back."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from msgspec import Struct, field

from ..support.words import count
from .exports import Exports


class Options(Struct, frozen=True):
    # Empty for every dialect of the input.
    dialects: tuple[str, ...] = ()
    templates: Path | None = None
    # The user's own modules of natives.
    natives: tuple[Path, ...] = ()
    # The files and folders that hold the project's C++.
    cpp: tuple[Path, ...] = ()
    # For the `mlir` target: the name of the extension that the ops form.
    dialect_extension: str | None = None
    # The sets of patterns that `canonicalize` applies.
    canonicalize: tuple[str, ...] = ()
    ship_td: bool = False
    # The pipeline fills these in: the root files, and the packages that this one uses.
    roots: tuple[Path, ...] = ()
    used: tuple[Exports, ...] = ()
    # Stands for the content of the natives, templates and C++. Without it nothing is kept.
    fingerprint: str = ""
    # How many processes may share the work. The output does not depend on it.
    processes: int = 1


# The subject of a gap that leaves an op some custom form that can be read.
SYNTAX_IN_PART = "part of custom syntax (printed generically)"


class Topic(StrEnum):
    """The kinds of thing that can be unknown."""

    CHECK = "check"
    SYNTAX = "syntax"
    INFERENCE = "inference"
    DEFAULT = "default"
    METHOD = "method"
    FOLDER = "folder"
    PATTERN = "pattern"
    PASS = "pass"


def tally(topics: Counter[Topic]) -> str:
    """As in "2 checks, 1 parser"."""
    return ", ".join(
        count(topics[topic], "parser" if topic is Topic.SYNTAX else topic)
        for topic in Topic
        if topics[topic]
    )


class Binding(Struct, frozen=True, order=True):
    """How a native is bound. It prints as the user would write it."""

    kind: str
    name: str
    member: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.member) if self.member else (self.name,)

    def __str__(self) -> str:
        if not self.kind:
            return "No native takes the place of these:"
        if self.kind == "named":
            return f'native.named("{self.name}", ...)'
        listed = ", ".join(f'"{name}"' for name in self.names)
        return f"@native.{self.kind}({listed})"


@dataclass(frozen=True)
class Unchecked:
    """What exists only in C++, and has neither a translation nor a native."""

    dialect: str
    # The op, type or attribute, as the IR names it.
    owner: str
    # What goes unchecked: "operand 'lhs'", "verifier".
    subject: str
    # The kind of native that would supply it, if any would, and the name to bind.
    kind: str
    name: str
    topic: Topic = Topic.CHECK
    # Where its C++ is, as `file:line`, and the construct or name that has no translation.
    place: str = ""
    obstacle: str = ""
    # The second name of a `method` or a `derived`.
    member: str = ""

    @property
    def binding(self) -> Binding:
        return Binding(self.kind, self.name, self.member)

    @property
    def why(self) -> str:
        """What is known of its C++, if anything."""
        obstacle = self.obstacle and f"no translation: {self.obstacle}"
        return ": ".join(filter(None, (self.place, obstacle)))


class Output(Struct):
    # By path within the output folder.
    files: dict[str, str] = field(default_factory=dict)
    unchecked: list[Unchecked] = field(default_factory=list)
    # The Python written for each record, by the record's name.
    snippets: dict[str, str] = field(default_factory=dict)
    # The dialects generated.
    dialects: list[str] = field(default_factory=list)
