"""The null or empty value of each sort, and the test that a value is not that."""

from ..python.code import Expr, call, tuple_of
from .implicit import conversion_operators
from .scope import Closure, Scope
from .sorts import BLOCK, BOOL, BRACES, CHAR, DIAGNOSTIC, NOTHING, REGION, Sort
from .table import table
from .templates import Filler
from .terms import (
    Term,
    Untranslatable,
    api,
    as_literal,
    chain,
    may_act,
    negated,
    opaque,
    operations,
    python,
)

NULL = opaque("NULL")
_ZEROS = {
    "bool": "False",
    "double": "0.0",
    "float": "0.0",
    "StringRef": '""',
    "char": '"\\0"',
}
_ZEROS |= {"ArrayRef": "()", "optional": "None", "FailureOr": "None"}


def presence(term: Term) -> Expr:
    """That an optional holds a value."""
    if term.expr == "None":
        return "False"
    return term.presence or chain("is not", term.expr, "None")


def contents(term: Term) -> Term:
    """The value of an optional."""
    if term.parts:
        return term.parts[0]
    sort, outer = term.sort.item, term.store
    if not sort.may_be_none:
        return Term(term.expr, sort, store=outer)
    store = (lambda value: outer(engaged(value, sort))) if outer else None
    return Term(call(api("structs", "held"), term.expr), sort, store=store)


def engaged(value: Expr, sort: Sort) -> Expr:
    """An optional that holds `value`, which is of that sort."""
    return call(api("structs", "some"), value) if sort.may_be_none else value


def truth(scope: Scope, term: Term) -> Expr:
    sort, expr = term.sort, term.expr
    if sort == BOOL:
        return expr
    if sort == NOTHING:
        return "False"
    if sort.is_erased:
        return "True"
    if sort.is_status:
        return negated(expr)
    if term.presence or sort.is_optional:
        return presence(term)
    if sort == CHAR:
        return chain("!=", python("ord", expr), "0")
    if sort.is_whole or sort.is_real:
        number = as_literal(expr)
        return chain("!=", expr, "0") if number is None else str(number != 0)
    if isinstance(sort.origin, Closure) or (sort == DIAGNOSTIC and may_act(expr)):
        return "True"
    for result, make in conversion_operators(scope, term):
        if result == BOOL:
            return make()
    if sort == BRACES or sort.name == "void":
        raise Untranslatable(f"a test of {sort}")
    return presence(term)


def has_null(scope: Scope, sort: Sort) -> bool:
    is_handle = sort.kind == "attr" or scope.catalog.base(sort, "Value")
    return bool(is_handle or sort.may_be_none or sort.key == "OpFoldResult")


def null(scope: Scope, sort: Sort) -> Expr:
    """What `nullptr` converts to."""
    is_pointer = scope.catalog.is_mutable(sort) or sort in (BLOCK, REGION)
    return (
        "None" if is_pointer or sort.name == "UnresolvedOperand" else zero(scope, sort)
    )


def zero(scope: Scope, sort: Sort) -> Expr:
    """What C++ makes of a type and no arguments."""
    if sort.name in _ZEROS:
        return _ZEROS[sort.name]
    if sort.is_whole or sort.kind == "attr":
        return NULL if sort.kind == "attr" else "0"
    if sort.name == "tuple":
        return tuple_of(zero(scope, item) for item in sort.items)
    if sort.kind == "struct":
        return scope.engine.construct(sort, (), scope).expr
    if sort.key in ("BlockArgument", "OpResult"):
        return call(operations("cast_to"), scope.annotation(sort), operations("ABSENT"))
    for base in scope.catalog.lineage(sort):
        for row in table().find("", base.key):
            if not (row.parameters or row.is_data):
                return Filler({}).text(row.body)
        if base.name in _ZEROS:
            return _ZEROS[base.name]
    return "None"
