"""What the predicates of the `smt` dialect ask of types."""

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import ir_name

_SMT_VALUES = frozenset(f"!smt.{n}" for n in ("array", "bool", "bv", "int", "sort"))


@native.helper("mlir::smt::isAnyNonFuncSMTValueType")
def is_smt_data(t: Attribute) -> bool:
    return ir_name(t) in _SMT_VALUES


@native.helper("mlir::smt::isAnySMTValueType")
def is_smt_value(t: Attribute) -> bool:
    return is_smt_data(t) or ir_name(t) == "!smt.func"
