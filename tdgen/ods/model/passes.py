"""Passes, as far as `.td` files describe them: their names, options and docs."""

from __future__ import annotations

from msgspec import Struct

from .origins import Origin
from .parts import Part


class Choice(Struct, frozen=True):
    """One value of an option whose type is an enum."""

    # As a pipeline spells it.
    text: str
    cpp_name: str
    description: str


class Option(Part, frozen=True):
    # As a pipeline spells it.
    argument: str
    # Of one item, for a list.
    cpp_type: str
    is_list: bool
    # A C++ expression; empty if there is none.
    default: str
    description: str
    # Empty unless the `.td` file lists them.
    choices: tuple[Choice, ...]


class Pass(Part, frozen=True):
    origin: Origin
    # As a pipeline spells it.
    argument: str
    summary: str
    description: str
    # The C++ class of the op or interface that it runs on; empty for any op.
    anchor: str
    options: tuple[Option, ...]

    @property
    def runs_on_module(self) -> bool:
        return self.anchor.removeprefix("mlir::") in ("", "ModuleOp")
