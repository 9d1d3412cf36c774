"""Calls of natives, whose results have the sorts that their annotations say."""

import re
from collections.abc import Sequence

from ..natives.lookup import USER_MODULE, Native
from ..python.code import Expr, Line, call
from .builtin_classes import BUILTIN_CLASSES
from .conversions import settled
from .scope import Scope
from .sorts import (
    ATTR,
    BOOL,
    FLOAT,
    INT64,
    OP,
    PARSE_STATUS,
    STR,
    VALUE,
    Sort,
    attr,
    list_of,
    optional_of,
)
from .terms import Term, api, chain, opaque, operations

_LIST = re.compile(r"(?:Sequence|tuple|list)\[(.+?)(?:, \.\.\.)?\]")
_SORTS = {"bool": BOOL, "int": INT64, "float": FLOAT, "str": STR}
_SORTS |= {"SSAValue": VALUE, "Operation": OP}


def helper(scope: Scope, name: str) -> Native | None:
    # The file may reach it through a `using namespace`.
    used = scope.catalog.index.used_namespaces(scope.where) if scope.where.file else ()
    native = scope.engine.names.native("helper", name, scope.namespace, used)
    return native if native and native.symbol else None


def is_users(native: Native | None) -> bool:
    return bool(native and native.symbol and native.symbol.module == USER_MODULE)


def call_native(
    scope: Scope, native: Native | None, given: Sequence[Term]
) -> Term | None:
    if native is None or native.symbol is None:
        return None
    arguments = [argument for argument in given if not argument.sort.is_erased]
    if is_users(native):
        native.require_arity(len(arguments))
    elif len(arguments) not in native.arity:
        # Another overload, or another release's signature.
        return None
    expr = call(native.symbol, *[_plain(scope, argument) for argument in arguments])
    returns = native.returns or "bool"
    if returns == "None":
        scope.emit(Line(expr))
        return Term("True", PARSE_STATUS)
    sort = _sort_of(returns.removesuffix(" | None"))
    if sort == ATTR:
        # A method of what it gives is bound as `helper::method`.
        sort = attr(native.name)
    if not returns.endswith(" | None") or sort == OP:
        return Term(expr, sort)
    holds = chain("is not", expr, "None")
    if sort.kind == "attr":
        return Term(call(opaque("or_null"), expr), sort, holds)
    if sort == VALUE:
        return Term(call(operations("or_absent"), expr), sort, holds)
    empty = "()" if sort.is_list else '""' if sort == STR else "0"
    return Term(expr, optional_of(sort), parts=(Term(chain("or", expr, empty), sort),))


def _plain(scope: Scope, argument: Term) -> Expr:
    if argument.sort.name in ("APInt", "APFloat"):
        return call(api("parameters", "plain"), argument.expr)
    return settled(scope, argument).expr


def _sort_of(annotation: str) -> Sort:
    if match := _LIST.fullmatch(annotation):
        return list_of(_sort_of(match[1]))
    cls = annotation.partition("[")[0]
    return attr(cls) if cls in BUILTIN_CLASSES else _SORTS.get(cls, ATTR)
