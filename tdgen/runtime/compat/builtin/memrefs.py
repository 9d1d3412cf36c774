"""As in MLIR, the identity layout and the memory space 0 are no part of a memref's type."""

from typing import Any

from xdsl.dialects.builtin import (
    AffineMapAttr,
    IntegerAttr,
    MemRefType,
    NoneAttr,
    UnrankedMemRefType,
)
from xdsl.ir import Attribute
from xdsl.ir.affine import AffineMap

from ..mends import mend, original

_ABSENT = NoneAttr()


def without_defaults(memref: Any) -> Attribute:
    """It changes a type that has just been made."""
    parts = vars(memref)
    if type(space := parts["memory_space"]) is IntegerAttr and not space.value.data:
        parts["memory_space"] = _ABSENT
    if type(layout := parts.get("layout")) is AffineMapAttr:
        rank = len(memref.shape.data)
        identity = rank, AffineMap.identity(rank).results
        if (layout.data.num_dims, layout.data.results) == identity:
            parts["layout"] = _ABSENT
    found: Attribute = memref
    return found


def _mend_making(cls: type) -> None:
    post_init = original(cls, "__post_init__")

    @mend(cls)
    def __post_init__(self: Attribute) -> None:
        post_init(without_defaults(self))


_mend_making(MemRefType)
_mend_making(UnrankedMemRefType)
