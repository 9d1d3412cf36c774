"""Lets a constant of elements take and give numbers, lists and arrays."""

from ....ods.model.ops import Arity
from ....ods.model.traits import has_native_trait
from ...symbols import runtime
from ..op_class import OpClass

_METHODS = {"numpy", "tolist"}


class Constants:
    def contribute(self, cls: OpClass) -> None:
        op = cls.op
        if (
            has_native_trait(op.traits, "ConstantLike")
            and [a.constraint.cpp_type for a in op.attributes] == ["mlir::ElementsAttr"]
            and [result.arity for result in op.results] == [Arity.SINGLE]
            and not any(map(op.field, _METHODS))
        ):
            cls.bases.append(runtime("ops.elements", "ElementsConstant"))
