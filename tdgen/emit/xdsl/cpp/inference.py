"""The C++ that infers an op's result types."""

from ....cpp import nodes as cpp
from ....cpp.index import Found
from ....ods.model.ops import Op
from ....ods.model.traits import has_native_trait
from ...python.code import Line, call
from ...symbols import runtime
from ...translate.conversions import convert
from ...translate.sorts import STATUS
from .attempts import Attempt, attempt
from .bodies import Bodies, of_function

# What C++ gets in place of an op, by how many parameters it has. The adaptor is the op.
_ARGUMENTS = {
    4: "$_ctxt, getLoc(), *this",
    6: "$_ctxt, getLoc(), {operands}, (*this)->getAttrDictionary(), (*this)->getRegions()",
    7: "$_ctxt, getLoc(), {operands}, (*this)->getAttrDictionary(),"
    " (*this)->getPropertiesStorage(), (*this)->getRegions()",
}


class CppInference:
    def __init__(self, bodies: Bodies) -> None:
        self._bodies = bodies

    def _own(self, op: Op, name: str) -> list[Found]:
        """One that takes an adaptor comes first."""
        return sorted(self._bodies.own(op, name), key=_arity)

    def types(self, op: Op) -> Attempt:
        """The body of a method that gives the type of each result."""
        is_shaped = has_native_trait(op.traits, "InferTensorType")
        name = "inferReturnTypeComponents" if is_shaped else "inferReturnTypes"
        found = [f for f in self._own(op, name) if _arity(f) in _ARGUMENTS]
        if not found:
            return Attempt()

        def translate() -> Attempt:
            bodies, scope = self._bodies, self._bodies.scope(op)
            item = "ShapedTypeComponents" if is_shaped else "Type"
            given = _given(found[0])
            arguments = bodies.terms(
                scope,
                f"SmallVector<::mlir::{item}> inferred; return {{{given}, inferred}};",
            )
            holds = convert(scope, of_function(found[0])(scope, arguments), STATUS)
            if holds != "True":
                scope.emit(Line(call(runtime("ops.faults", "require"), holds)))
            types = arguments[-1].expr
            if is_shaped:
                types = call(runtime("mlir_api.inference", "tensor_types"), types)
            return bodies.finished(scope, Line(types, "return"))

        return attempt(translate)

    def refinement(self, op: Op) -> Attempt:
        """The body of a check, from a `refineReturnTypes` of the op's own."""
        own = self._own(op, "refineReturnTypes")
        found = [f for f in own if _arity(f) in _ARGUMENTS]

        def translate() -> Attempt:
            scope = self._bodies.scope(op)
            arguments = self._bodies.terms(
                scope,
                "SmallVector<::mlir::Type> stated((*this)->getResultTypes());"
                f"return {{{_given(found[0])}, stated}};",
            )
            return self._bodies.check(scope, of_function(found[0]), *arguments)

        return attempt(translate) if found else Attempt()

    def refines(self, op: Op) -> bool:
        """Whether it checks its results in a way of its own."""
        name = "refineReturnTypes"
        return name in op.declared_methods or bool(self._own(op, name))


def _given(found: Found) -> str:
    return _ARGUMENTS[_arity(found)].format(operands="(*this)->getOperandsToInfer()")


def _arity(found: Found) -> int:
    return len(found.node.parameters) if isinstance(found.node, cpp.Function) else 0
