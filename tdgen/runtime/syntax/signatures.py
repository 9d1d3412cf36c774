"""Ops that differ only in which values they use are checked once, and print alike.

An op's signature is its class, its types and its attributes. It is worked out anew each
time that the op is printed, so no change to the op can go unseen.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from xdsl.ir import Attribute, Operation
from xdsl.traits import OpTrait

from ..ops.inference import InferredResultTypes, InferringOp
from ..ops.traits import Trait

_IDLE = (OpTrait.verify, Trait.verify)


@dataclass(slots=True)
class Precedent:
    """Stands for the ops of one signature, which is known to be valid."""

    # A signature may hold their identities, which no other object must take.
    attributes: Sequence[Attribute]
    # What follows the op's name, for `str.format` with the names of the operands.
    stencil: str | None = None


def signature_decides(op_class: Any) -> bool:
    """Whether nothing but an op's signature bears on whether it verifies."""
    traits = op_class._ordered_traits
    if signature_decides not in traits.answers:
        traits.answers[signature_decides] = (
            op_class.verify_ is Operation.verify_
            and op_class.verify_regions is InferringOp.verify_regions
            and op_class._infer_result_types is InferringOp._infer_result_types
            and all(map(_reads_only_types, traits.ordered))
        )
    answer: bool = traits.answers[signature_decides]
    return answer


def _reads_only_types(trait: OpTrait) -> bool:
    if not isinstance(trait, Trait):
        return type(trait).verify in _IDLE
    if trait.holds_for_one_type or isinstance(trait, InferredResultTypes):
        return True
    cls = type(trait)
    return cls.verify in _IDLE and cls.verify_regions is Trait.verify_regions
