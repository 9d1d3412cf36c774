"""What reading an op back cannot tell of xDSL's custom forms: where MLIR's are others."""

from collections.abc import Callable, Mapping
from typing import Any

from xdsl.dialects.builtin import ShapedType, UnitAttr
from xdsl.ir import Attribute, Operation

from .linalg import is_named, require_right_body

_Test = Callable[[Any], object]


def _has_attributes(op: Operation) -> bool:
    return bool(op.attributes)


# By an op's name or else its dialect, whether MLIR would not read xDSL's form as that op.
_FOREIGN: dict[str, _Test] = {
    # The dictionary stands elsewhere.
    **dict.fromkeys(("memref.dim", "tensor.reshape", "tensor.yield"), _has_attributes),
    **dict.fromkeys(("linalg.yield", "tosa.yield", "transform.yield"), _has_attributes),
    **dict.fromkeys(("llvm.inline_asm", "llvm.return"), _has_attributes),
    "linalg": lambda op: op.attributes and is_named(op) and not op.PRINT_ATTRS_IN_FRONT,
    "llvm.mlir.global": lambda op: "visibility_" in op.properties,
    # xDSL leaves out a terminator that no parser supplies.
    "scf.execute_region": lambda op: not op.results,
    # Each entry needs a value.
    "tosa": lambda op: UnitAttr() in op.attributes.values(),
}

# By an op and a name, whether the entry means no more than its absence does.
_REDUNDANT: dict[tuple[str, str], _Test] = {
    ("llvm.func", "unnamed_addr"): lambda kind: kind.value.data == 0,
    ("llvm.store", "ordering"): lambda kind: kind.value.data == 0,
    ("stencil.access", "offset_mapping"): lambda axes: [*axes] == [*range(len(axes))],
}


def foreign_form_test(cls: type[Operation]) -> _Test | None:
    return _FOREIGN.get(cls.name) or _FOREIGN.get(cls.name.partition(".")[0])


def complete(op: Any, written: Mapping[str, Attribute]) -> None:
    """Give an op what xDSL's parser has dropped or misplaced of its `written` dictionaries."""
    for name in written.keys() - op.properties.keys() - op.attributes.keys():
        op.attributes[name] = written[name]
    if op.attributes:
        properties = op.get_irdl_definition().properties
        for name in [name for name in op.attributes if name in properties]:
            op.properties[name] = op.attributes.pop(name)
    is_comparison = op.name in ("arith.cmpi", "arith.cmpf")
    if is_comparison and isinstance(op.lhs.type, ShapedType):
        raise ValueError("its result would be one 'i1' for all the elements")
    if is_named(op):
        require_right_body(op)


def is_redundant(op: Operation, name: str, value: Attribute) -> bool:
    test = _REDUNDANT.get((op.name, name))
    return bool(test and test(value))
