"""`walk`, whose callback says by its parameter which class it is for."""

from collections.abc import Sequence

from ...cpp import nodes as cpp
from ..python.code import call
from . import hiding, kinds
from .forms import function, method
from .scope import Closure, Scope
from .sorts import AUTO, OP, TYPE, Sort, function_of
from .terms import Term, Untranslatable, api, types

_RESULT = Sort("WalkResult")
_OPTIONS = ("PreOrder", "PostOrder", "ForwardIterator", "ReverseIterator")


@method("walk")
def _walk(scope: Scope, node: cpp.Method) -> Term | None:
    if len(node.arguments or ()) != 1 or not node.arguments:
        return None
    if hiding.is_own_method(scope, node):
        return None
    closure = scope.term(node.arguments[0]).sort.origin
    match closure:
        case Closure(cpp.Lambda((parameter,))):
            sort = closure.scope.sort(parameter.type)
        case _:
            return None
    root = scope.term(node.receiver)
    manner = {_option(each) for each in node.template_arguments}
    is_first = "PreOrder" in manner
    options = {"reverse": "True"} if "ReverseIterator" in manner else {}
    holds_ops = root.sort.kind == "op" or root.sort.name in ("Region", "Block")
    if holds_ops and sort.kind == "op":
        walk = api("regions", "walk_before" if is_first else "walk")
        tests = [] if sort == OP else [kinds.test_of(scope, sort)]
    elif is_first:
        return None
    elif root.sort.kind == sort.kind == "attr" and _is_apart(scope, sort):
        walk = api("walks", "walk_parts")
        tests = [types("is_type") if sort == TYPE else kinds.test_of(scope, sort)]
    elif scope.catalog.base(root.sort, "AffineExpr"):
        walk, tests = api("walks", "walk_expression"), []
    else:
        return None
    visit = scope.engine.function_value(closure, function_of(AUTO, sort), scope)
    return Term(call(walk, root.expr, visit.expr, *tests, **options), _RESULT)


def _option(argument: cpp.TemplateArgument) -> str:
    name = getattr(argument, "name", "").rpartition("::")[2]
    if name not in _OPTIONS:
        raise Untranslatable(f"a walk by {argument}")
    return name


def _is_apart(scope: Scope, sort: Sort) -> bool:
    """xDSL builds its types of attributes that MLIR's lack, which no walk may meet."""
    return bool(sort.origin) or TYPE in scope.catalog.lineage(sort)


@function("walk")
def _own_walk(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    """Within a method, it is that of the op, type or attribute."""
    if node.name != "walk" or scope.find("walk") or not scope.find("this"):
        return None
    own = cpp.Method(cpp.Name("this"), "walk", tuple(given), node.template_arguments)
    return _walk(scope, own)
