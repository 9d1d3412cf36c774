"""Pointers. Python holds one to a scalar as a pair of functions that read and write.

One to a struct or a container is that very object, and has the sort `Address`.
"""

from msgspec.structs import replace

from ..python.code import Expr, Function, Joined, Line, Parameter, call, lambda_
from .routine import Frame, finished
from .scope import Scope
from .sorts import Sort
from .terms import ADDRESS, Term, Untranslatable, api, field

_VALUE = "pointee"


def pointee(scope: Scope, pointer: Term) -> Term:
    return scope.assignable(field(pointer.expr, _VALUE), pointer.sort.item)


def followed(term: Term) -> Term:
    """The struct or container, if it is the address of one."""
    if not term.sort.is_address:
        return term
    return (
        term.parts[0] if term.parts else Term(term.expr, term.sort.item, is_lent=True)
    )


def address(scope: Scope, term: Term) -> Term:
    """`&term`."""
    if (sort := scope.catalog.address(term.sort)) != term.sort:
        return Term(term.expr, sort, ADDRESS, parts=(term,))
    return replace(term, presence=ADDRESS) if term.store else term


def as_pointer(scope: Scope, term: Term) -> Term:
    """`&x` as a value that can be kept, where no type says that it is a pointer."""
    if term.presence != ADDRESS or not term.store or scope.catalog.is_object(term.sort):
        return term
    return Term(address_of(scope, term), Sort("Pointer", (term.sort,)))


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
