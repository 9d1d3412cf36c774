"""Resources, which belong to the IR that refers to them.

xDSL keeps them in its one builtin dialect, and so renames or mixes those of two texts.
"""

from __future__ import annotations

from typing import Any, TypeAlias

from xdsl.dialect_interfaces.op_asm import OpAsmDialectInterface

from ..mends import mend, original, shared

# By section, group and key, each value as it is written.
Sections: TypeAlias = dict[str, dict[str, dict[str, str]]]

_lookup = original(OpAsmDialectInterface, "lookup")


@shared
class ResourceHandle(str):
    """The name in `dense_resource<name>`, with the hexadecimal data that its text gave."""

    blob: str | None = None

    def __eq__(self, other: object) -> bool:
        if isinstance(other, ResourceHandle) and self.blob != other.blob:
            return False
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


@mend(OpAsmDialectInterface)
def lookup(self: OpAsmDialectInterface, key: str) -> Any:
    return key.blob if isinstance(key, ResourceHandle) else _lookup(self, key)


def unreferenced(module: object) -> Sections:
    """The resources of a module's text that no attribute holds."""
    sections: Sections = getattr(module, "resources", {})
    return sections
