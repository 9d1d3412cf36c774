"""Pointers to scalars, which Python holds as a pair of functions that read and write."""

from msgspec.structs import replace

from ..python.code import Expr, Function, Joined, Line, Parameter, call, lambda_
from .routine import Frame, finished
from .scope import Scope
from .terms import ADDRESS, Term, Untranslatable, api, field

_VALUE = "pointee"


def pointee(scope: Scope, pointer: Term) -> Term:
    return scope.assignable(field(pointer.expr, _VALUE), pointer.sort.item)


def as_address(scope: Scope, term: Term) -> Term:
    """A pointer, as `&x` would be for the `x` that it points to."""
    is_pointer = term.sort.name == "Pointer"
    return replace(pointee(scope, term), presence=ADDRESS) if is_pointer else term


def address_of(scope: Scope, term: Term) -> Expr:
    match term.expr:
        case Joined((pointer, str(name))) if name == f".{_VALUE}":
            return pointer
    if term.store is None:
        raise Untranslatable("a pointer to what is not a variable")
    routine, inner = scope.routine, scope.child()
    with routine.inside(frame := Frame()) as block:
        term.store(given := inner.bound("given"))
    shared = [Line(", ".join(frame.nonlocals), "nonlocal")] if frame.nonlocals else []
    inner.variables.update(dict.fromkeys(routine.names))
    routine.functions.add(
        name := inner.unused(
            f"set_{term.expr if isinstance(term.expr, str) else 'item'}"
        )
    )
    parameter = Parameter(given, scope.annotation(term.sort))
    scope.emit(Function(name, [parameter], "None", [*shared, *finished(block)]))
    return call(api("structs", "Pointer"), lambda_("", term.expr), name)
