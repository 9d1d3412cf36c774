"""The locations of the ops that a rewrite makes."""

from typing import cast

from xdsl.dialects.builtin import (
    ArrayAttr,
    FusedLoc,
    LocationAttr,
    NameLoc,
    NoneAttr,
    StringAttr,
    UnknownLoc,
)
from xdsl.ir import Attribute, Operation, OpResult, SSAValue

# Translated C++ holds a location as any attribute.
Located = Attribute | Operation | SSAValue

UNKNOWN = UnknownLoc()
_NO_METADATA = NoneAttr()


def location_of(source: Located) -> LocationAttr:
    if isinstance(source, Attribute):
        return cast(LocationAttr, source)
    holder = source.op if isinstance(source, OpResult) else source
    return getattr(holder, "location", None) or UNKNOWN


def fused(*sources: Located, metadata: Attribute = _NO_METADATA) -> LocationAttr:
    """As MLIR fuses: flat, without repeats and unknowns, and one location as itself."""
    parts: dict[LocationAttr, None] = {}
    for location in map(location_of, sources):
        if type(location) is FusedLoc and location.metadata == metadata:
            assert isinstance(location.locations, ArrayAttr)
            parts.update(dict.fromkeys(location.locations.data))
        elif type(location) is not UnknownLoc:
            parts[location] = None
    if len(parts) <= 1 and type(metadata) is NoneAttr:
        return next(iter(parts), UNKNOWN)
    return FusedLoc(ArrayAttr(parts or [UNKNOWN]), metadata)


def named(name: str) -> LocationAttr:
    return NameLoc(StringAttr(name), NoneAttr())
