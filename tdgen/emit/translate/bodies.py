"""The parameters and the returns of a function or a lambda.

A scalar that C++ takes by reference is passed in, and returned after the result. A status
that can only be success, since every failure raises, is not returned at all.
"""

from collections.abc import Sequence

from ...cpp import nodes as cpp
from ..python import code
from ..python.code import Expr, Line, Statement, tuple_of
from . import forms, project
from .library import Compiled
from .pointers import pointee
from .routine import Block, ends, whole_body, without_last
from .scope import Scope, Variable
from .sorts import AUTO, VOID
from .terms import Term
from .untyped import TypedReturns


class Body:
    def __init__(
        self, scope: Scope, compiled: Compiled, parameters: Sequence[cpp.Parameter]
    ) -> None:
        self._scope, self._compiled, self._frame = scope, compiled, scope.routine.frame
        self._variables: dict[int, Variable] = {}
        for index, (node, (_, sort)) in enumerate(
            zip(parameters, compiled.parameters, strict=True)
        ):
            if sort.is_erased:
                scope.names[node.name] = Term("None", sort)
                continue
            self._variables[index] = made = scope.variable(node.name, sort)
            is_out = project.may_be_out(scope.engine, node, sort)
            made.may_be_out = is_out
            is_shared = (
                node.type.is_reference or node.type.pointers
            ) and scope.catalog.is_mutable(sort)
            term = Term(
                made.name, sort, store=None if is_shared and not is_out else made.store
            )
            if sort.name == "Pointer" and not node.type.pointers:
                term = pointee(scope, term)
            scope.names[node.name] = term

    def finish(
        self, name: str, block: Block, is_fixed: bool, may_be_lambda: bool = False
    ) -> code.Function:
        """With `is_fixed`, something relies on its returning all that it might."""
        scope, compiled, frame = self._scope, self._compiled, self._frame
        result = compiled.result = VOID if frame.result == AUTO else frame.result
        promised = compiled.outs if is_fixed else ()
        is_silent = any(value != "True" for _, value in frame.returns)
        compiled.returns_result = not (result == VOID or result.is_erased) and (
            is_fixed or is_silent or not result.is_status
        )
        outs = [
            i
            for i, v in self._variables.items()
            if v.is_assigned and v.may_be_out or i in promised
        ]
        compiled.outs = tuple(outs)
        if not ends(block):
            with scope.routine.nested(block):
                if compiled.returns_result:
                    forms.undecided(scope, "C++ returns nothing here")
                else:
                    frame.returns.append((scope.routine.slot(), None))
        kept = [self._variables[index] for index in outs]
        for slot, value in frame.returns:
            values = [value or "None"] * compiled.returns_result + [
                v.name for v in kept
            ]
            slot[:] = [Line(_packed(values), "return") if values else Line("return")]
        annotations = [scope.annotation(result)] if compiled.returns_result else []
        annotations += [variable.annotation for variable in kept]
        returns = (
            code.subscript("tuple", *annotations)
            if annotations[1:]
            else annotations[0] if annotations else "None"
        )
        done = whole_body(block, frame.nonlocals)
        body: list[Statement] = without_last("return", done) or [Line("pass")]
        # One statement may yet become a Python lambda, which has no annotation.
        if returns != "None" and not (
            may_be_lambda and len(body) == 1 and isinstance(body[0], Line)
        ):
            body = TypedReturns(returns, scope.routine.names).block(body)
        if frame.nonlocals:
            body.insert(0, Line(", ".join(frame.nonlocals), "nonlocal"))
        parameters = [
            code.Parameter(v.name, v.annotation) for v in self._variables.values()
        ]
        return code.Function(name, parameters, returns, body)


def _packed(values: Sequence[Expr]) -> Expr:
    return tuple_of(values) if values[1:] else values[0]
