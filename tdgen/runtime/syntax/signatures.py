"""Of the ops that differ only in which values they use, one is verified ahead of printing.

An op's signature is its types and its attributes, by identity. A parser gives one object
for each spelling, so the ops of a text have few signatures.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from xdsl.ir import Operation
from xdsl.traits import OpTrait

from ..compat.storage import operands_of, successors_of, type_of_value
from ..ops.inference import InferredResultTypes, InferringOp
from ..ops.traits import Trait

_IDLE = (OpTrait.verify, Trait.verify)


def verifier(op_class: Any) -> Callable[[Any], None]:
    """For use while the IR does not change, which keeps the identities valid."""
    verify: Callable[[Any], None] = op_class.verify_invariants
    if not _signature_decides(op_class):
        return verify
    valid: set[tuple[object, ...]] = set()

    def verify_once(op: Operation) -> None:
        if op.regions or op.attributes or successors_of(op):
            return verify(op)
        signature = (
            len(op.results),
            *map(id, map(type_of_value, operands_of(op) + op.results)),
            *op.properties,
            *map(id, op.properties.values()),
        )
        if signature not in valid:
            verify(op)
            valid.add(signature)

    return verify_once


def _signature_decides(op_class: Any) -> bool:
    """Whether nothing but an op's signature bears on whether it verifies."""
    return (
        op_class.verify_ is Operation.verify_
        and op_class.verify_regions is InferringOp.verify_regions
        and op_class._infer_result_types is InferringOp._infer_result_types
        and all(map(_reads_only_types, op_class._ordered_traits.ordered))
    )


def _reads_only_types(trait: OpTrait) -> bool:
    if not isinstance(trait, Trait):
        return type(trait).verify in _IDLE
    if trait.holds_for_one_type or isinstance(trait, InferredResultTypes):
        return True
    cls = type(trait)
    return cls.verify in _IDLE and cls.verify_regions is Trait.verify_regions
