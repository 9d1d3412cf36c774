"""A variable that is a range of an op's operands, and so sees a rewrite replace them."""

import re
from contextlib import suppress

from ...cpp import nodes as cpp
from ..python.code import Expr, call
from . import flow
from .changes import called_name
from .scope import Scope
from .sorts import Sort
from .terms import Term, Untranslatable, api

_REPLACING = re.compile(r"replace\w*|inline\w*|merge\w*|setOperands?|assign|set")
_READING = re.compile(r"(?:\w+::)*(?:get\w*|front|back|\w*cast\w*)")


def watched(scope: Scope, node: cpp.Variable, sort: Sort, values: Expr) -> Term | None:
    """What the variable stands for, if its op may have other operands when it is used."""
    is_range = sort.name == "ArrayRef" and sort.item.name == "Value"
    if not (is_range and node.value) or node.name in scope.routine.assigned:
        return None
    later = flow.following(scope.routine.code, node, node.name)
    meanwhile = cpp.walk(flow.up_to_last_use(later, node.name))
    if not any(_may_replace(scope, each) for each in meanwhile):
        return None
    if (op := _owner(scope, node.value)) is None:
        return None
    watch = call(api("control_flow", "watch_operands"), op.expr, values)
    read = scope.declare(node.name, Sort("function_ref", (sort,)), watch)
    return Term(call(read.expr), sort)


def _may_replace(scope: Scope, node: cpp.Node) -> bool:
    """So may any function that is given a rewriter."""
    given = getattr(node, "arguments", None) or ()
    terms = (scope.names.get(each.name) for each in given if type(each) is cpp.Name)
    return bool(_REPLACING.fullmatch(called_name(node))) or any(
        isinstance(term, Term) and scope.catalog.base(term.sort, "RewriterBase")
        for term in terms
    )


def _owner(scope: Scope, node: cpp.Expression) -> Term | None:
    """The last op in a chain of calls, if to evaluate that again does no harm."""
    if not isinstance(node, cpp.Call | cpp.Method):
        return None
    receiver = getattr(node, "receiver", cpp.Name("this"))
    if all(map(_READING.fullmatch, filter(None, map(called_name, cpp.walk(receiver))))):
        with suppress(Untranslatable):
            if (term := scope.term(receiver)).sort.kind == "op":
                return term
    return _owner(scope, receiver)
