"""Who works out an op's result types, by the rules of mlir-tblgen."""

from enum import Enum, auto

from ...ods.model.interfaces import Interface
from ...ods.model.ops import Arity, Op
from ...ods.model.traits import PredicateTrait, has_native_trait

INFERENCE_INTERFACE = "mlir::InferTypeOpInterface"


class ResultTypes(Enum):
    GIVEN = auto()
    FIRST_OPERAND = auto()
    FIRST_ATTRIBUTE = auto()
    # The op's C++ infers them.
    RUNTIME = auto()


def result_types(op: Op, includes_interface: bool) -> ResultTypes:
    """mlir-tblgen adds the interface to an op whose types are fixed, if it is included."""
    is_fixed = all(result.arity is Arity.SINGLE for result in op.results)
    if is_fixed and has_native_trait(op.traits, "SameOperandsAndResultType"):
        return ResultTypes.FIRST_OPERAND
    if (
        is_fixed
        and any(not attribute.is_property for attribute in op.attributes)
        and has_native_trait(op.traits, "FirstAttrDerivedResultType")
    ):
        return ResultTypes.FIRST_ATTRIBUTE
    declared = any(
        isinstance(t, Interface) and t.cpp_name == INFERENCE_INTERFACE
        for t in op.traits
    )
    implied = includes_interface and is_fixed and bool(op.results) and _all_known(op)
    # Regions are still empty when the op is made, so nothing can be inferred from them.
    is_inferred = (declared or implied) and not op.regions
    return ResultTypes.RUNTIME if is_inferred else ResultTypes.GIVEN


def _all_known(op: Op) -> bool:
    known = {a.name for a in op.arguments} | {
        r.name for r in op.results if r.constraint.builder
    }
    known.discard("")
    edges = []
    for trait in op.traits:
        if isinstance(trait, PredicateTrait):
            edges += [(a, b) for a in trait.same_types for b in trait.same_types]
            edges += [trait.derives[:2]] if trait.derives else []
    while new := {target for source, target in edges if source in known} - known:
        known |= new
    return all(
        result.constraint.builder or result.name in known for result in op.results
    )
