"""The result types that the `wasmssa` dialect infers in C++."""

from typing import Any

from xdsl.ir import Attribute

from ... import native
from ...syntax.keywords import sibling


@native.inference("wasmssa.local")
def reference(op: Any) -> list[Attribute]:
    return [sibling(type(op), "types").LocalRefType(op.properties["type"])]


@native.inference("wasmssa.local_get")
@native.inference("wasmssa.local_tee")
def referred(op: Any) -> list[Attribute]:
    if (local := op.localVar.type).name != "wasmssa.local":
        raise ValueError(f"expected a reference to a local, but got {local}")
    return [local.elementType]
