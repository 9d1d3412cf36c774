"""LLVM's `TypeSwitch` and `StringSwitch`, and MLIR's `KeywordSwitch`."""

from ...cpp import nodes as cpp
from ...cpp.parser import parse_body
from ..python.code import Expr, If, Line, call, dict_of
from . import kinds
from .conversions import convert, initial
from .emptiness import truth, zero
from .forms import NO_VALUE, discard, method, undecided
from .routine import Block
from .scope import Closure, Scope
from .sorts import PARSE_STATUS, STR, VOID, Sort, key_of, unpacked
from .terms import Term, Untranslatable, algorithms

_KEYWORD = """SMLoc position_ = $_parser.getCurrentLocation();
    StringRef keyword_;
    $_parser.parseKeyword(&keyword_);"""
_NO_KEYWORD = (
    'return $_parser.emitError(position_, "unexpected keyword: ") << keyword_;'
)


def _links(node: cpp.Expression) -> tuple[cpp.Call, list[cpp.Method]] | None:
    links: list[cpp.Method] = []
    while isinstance(node, cpp.Method) and node.name.startswith(
        ("Case", "Default", "StartsWith")
    ):
        links.insert(0, node)
        node = node.receiver
    return (node, links) if isinstance(node, cpp.Call) else None


@method("Case", "Cases", "Default", "DefaultUnreachable")
def _switch(scope: Scope, node: cpp.Method) -> Term | None:
    match _links(node):
        case cpp.Call(cpp.Name(name, types), (given,)), links:
            if key_of(name) == "StringSwitch" and types:
                return _string_switch(
                    scope, scope.sort(types[0]), scope.term(given), links
                )
            if name.endswith("::KeywordSwitch"):
                result = scope.sort(types[0]) if types else PARSE_STATUS
                return _keyword_switch(scope, result, given, links)
            own = None if key_of(name) == "TypeSwitch" else _own_cast(scope, name)
            if own or key_of(name) == "TypeSwitch":
                result = scope.sort(types[1]) if types[1:] else VOID
                return _type_switch(scope, result, scope.term(given), links, own)
    return None


def _own_cast(scope: Scope, name: str) -> str | None:
    """What a project's own kind of `TypeSwitch` calls in place of `dyn_cast`."""
    for found in scope.catalog.index.find(name, scope.where):
        bases = getattr(found.node, "bases", ())
        if any(base.last_name == "TypeSwitchBase" for base in bases):
            for node in cpp.walk(found.node):
                match node:
                    case cpp.Call(cpp.Name(callee, (_,)), (_,)):
                        return callee
    return None


def _string_switch(
    scope: Scope, sort: Sort, subject: Term, links: list[cpp.Method]
) -> Term:
    cases: dict[Expr, Expr] = {}
    default: Expr = "None"
    for link in links:
        *keys, value = [scope.term(each) for each in link.arguments or ()]
        if link.name == "Default":
            default = convert(scope, value, sort)
        elif link.name not in ("Case", "Cases"):
            raise Untranslatable(f"StringSwitch::{link.name}")
        for key in [part for each in keys for part in each.parts or [each]]:
            cases.setdefault(convert(scope, key, STR), convert(scope, value, sort))
    chosen = call(
        algorithms("chosen"),
        convert(scope, subject, STR),
        dict_of(cases.items()),
        default,
    )
    return Term(chosen, sort)


def _keyword_switch(
    scope: Scope, sort: Sort, parser: cpp.Expression, links: list[cpp.Method]
) -> Term:
    """A case is a value, or a function of the keyword and of where that stands."""
    inner = scope.bind("$_parser", scope.term(parser))
    inner.types["$Result"] = sort
    body = list(parse_body(_KEYWORD))
    for link in links:
        *keys, value = link.arguments or ()
        if isinstance(value, cpp.Lambda):
            value = cpp.Call(value, (cpp.Name("keyword_"), cpp.Name("position_")))
        answer = cpp.Return(value)
        tests = [cpp.Binary("==", cpp.Name("keyword_"), key) for key in keys]
        body.append(cpp.If(tests[0], (answer,)) if tests else answer)
    body += parse_body(_NO_KEYWORD)
    function = Closure(
        cpp.Lambda((), tuple(body), cpp.Type("$Result")), inner, "choose"
    )
    return scope.engine.call(function.term, [], scope)


def _type_switch(
    scope: Scope, sort: Sort, subject: Term, links: list[cpp.Method], own: str | None
) -> Term:
    if not isinstance(subject.expr, str):
        subject = scope.declare("subject", subject.sort, subject.expr)
    result = (
        NO_VALUE if sort == VOID else scope.declare("outcome", sort, zero(scope, sort))
    )
    branches: list[tuple[Expr, Block]] = []
    otherwise: Block = []
    for link in links:
        handler = scope.term(link.arguments[0]) if link.arguments else NO_VALUE
        if link.name == "DefaultUnreachable":
            with scope.routine.nested(otherwise):
                undecided(scope, "no case applies")
        elif link.name == "Default":
            with scope.routine.nested(otherwise):
                _handle(scope.child(), handler, subject, result)
        for case in _cases(scope, link, handler) if link.name == "Case" else ():
            test, value = _as_case(scope, subject, case, own)
            with scope.routine.nested() as block:
                _handle(scope.child(), handler, value, result)
            branches.append((test, block))
    for test, block in reversed(branches):
        otherwise = [If(test, block or [Line("pass")], otherwise)]
    scope.emit(*otherwise)
    return Term(result.expr, sort)


def _as_case(
    scope: Scope, subject: Term, case: Sort, own: str | None
) -> tuple[Expr, Term]:
    """Whether the subject is of that class, and the subject as one."""
    if own is None:
        return kinds.isa(scope, subject, case).expr, kinds.cast(scope, subject, case)
    inner = scope.bind("$_subject", subject)
    inner.types["$Case"] = case
    callee = cpp.Name(own, (cpp.Type("$Case"),))
    value = inner.term(cpp.Call(callee, (cpp.Placeholder("$_subject"),)))
    return truth(scope, value), value


def _cases(scope: Scope, link: cpp.Method, handler: Term) -> list[Sort]:
    closure = handler.sort.origin
    types = link.template_arguments
    if (
        not types
        and isinstance(closure, Closure)
        and isinstance(closure.node, cpp.Lambda)
    ):
        types = tuple(parameter.type for parameter in closure.node.parameters)
    if not types:
        raise Untranslatable("a case of a TypeSwitch that names no class")
    return unpacked(kinds.class_named(scope, type) for type in types)


def _handle(scope: Scope, handler: Term, subject: Term, result: Term) -> None:
    is_callable = handler.sort.name in ("lambda", "function_ref")
    if isinstance(closure := handler.sort.origin, Closure):
        closure.result = result.sort
    answer = scope.engine.call(handler, [subject], scope) if is_callable else handler
    if result.store is None:
        discard(scope, answer)
    elif answer.sort != VOID:
        result.store(initial(scope, answer, result.sort))
