"""`<<` on a printer or a diagnostic, and the streams that write to a string."""

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ..python.code import Bracketed, Expr, Line, Symbol, call
from . import operators
from .conversions import convert, route
from .scope import Scope
from .sorts import BOOL, DIAGNOSTIC, PRINTABLE, STR, UNHEARD, Sort
from .terms import Term, api, field, may_act, python

_DIAGNOSTICS = api("diagnostics", "").module
_WRITE = api("printing", "write")
STREAM = Sort("raw_ostream")


def shifted(scope: Scope, node: cpp.Binary) -> Term:
    """A run of `<<`, which becomes one call where it can."""
    operands: list[cpp.Expression] = []
    head: cpp.Expression = node
    while isinstance(head, cpp.Binary) and head.operator == "<<":
        operands.insert(0, head.right)
        head = head.left
    term = scope.term(head)
    if term.sort == UNHEARD:
        return term
    if term.sort == DIAGNOSTIC:
        parts = [convert(scope, scope.term(each), PRINTABLE) for each in operands]
        return replace(term, expr=_extended(term.expr, parts))
    if scope.catalog.base(term.sort, STREAM.name):
        _write(scope, term, operands)
        return term
    for each in operands:
        term = operators.binary(scope, "<<", term, scope.term(each))
    return term


def _extended(diagnostic: Expr, parts: list[Expr]) -> Expr:
    match diagnostic:
        case Bracketed(Symbol(module, name), _, items) if module == _DIAGNOSTICS:
            if name.endswith("error"):
                return replace(diagnostic, items=(*items, *parts))
    return call(field(diagnostic, "add"), *parts)


def _write(scope: Scope, stream: Term, operands: list[cpp.Expression]) -> None:
    parts: list[Expr] = []

    def flush() -> None:
        if parts:
            scope.emit(Line(call(_WRITE, stream.expr, *parts)))
            parts.clear()

    for each in operands:
        with scope.routine.nested() as block:
            term = scope.term(each)
            is_own = term.sort.kind == "enum" or not route(scope, term, PRINTABLE)
            if is_own and (found := operators.overloaded(scope, "<<", [stream, term])):
                scope.emit(*[Line(found.expr)] * may_act(found.expr))
                part = None
            elif (stream.sort, term.sort) == (STREAM, BOOL):
                part = python("int", term.expr)  # Only MLIR's printers write the word.
            elif term.sort.name in ("int8_t", "uint8_t"):
                part = call(api("strings", "letter"), term.expr)
            else:
                part = convert(scope, term, PRINTABLE)
        if block:
            flush()
            scope.emit(*block)
        if part is not None:
            parts.append(part)
    flush()


def declare_stream(scope: Scope, name: str, target: cpp.Name) -> Term:
    """From here on, the string `target` is what the stream holds."""
    start = convert(scope, scope.term(target), STR)
    given = [] if start == '""' else [start]
    stream = scope.declare(name, STREAM, call(api("printing", "text_stream"), *given))

    def store(text: Expr) -> None:
        scope.emit(Line(call(api("printing", "set_text"), stream.expr, text)))

    held = call(api("printing", "text_of"), stream.expr)
    scope.names[target.name] = Term(held, STR, store=store)
    return stream
