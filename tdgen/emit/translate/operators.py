"""C++'s operators on translated operands."""

from collections.abc import Sequence
from operator import eq, ge, gt, le, lt

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ..python.code import Expr, Line, Store, Symbol, call, subscript
from . import effects, integers, project, rows
from .conversions import (
    as_list,
    common_sort,
    convert,
    initial,
    listed,
    route,
)
from .emptiness import contents, presence, truth
from .members import Lookup
from .pointers import address, followed, pointee
from .scope import Scope
from .sorts import BOOL, BRACES, CHAR, FLOAT, INT, INT64, NOTHING, STR, Sort
from .specializations import own_members
from .table import table
from .templates import signed
from .terms import (
    ADDRESS,
    NULL_POINTER,
    Term,
    Untranslatable,
    algorithms,
    api,
    as_literal,
    chain,
    choice,
    joined,
    may_act,
    negated,
    opaque,
    operand,
    python,
)

_COMPARISONS = {"<": lt, "<=": le, ">": gt, ">=": ge, "==": eq}
_CONVERSES = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_IDENTIFIED = ("Value", "Operation", "Block", "Region")


def _is_number(sort: Sort) -> bool:
    return sort.is_whole or sort.is_real


def overloaded(scope: Scope, symbol: str, operands: Sequence[Term]) -> Term | None:
    """An operator that the table or the project defines."""
    first, *others = operands
    name = f"operator{symbol}"
    if first.sort.kind == "struct":
        node = cpp.Method(cpp.Name(""), name, ())
        if found := Lookup(scope, first.sort, first, node, others).find():
            return found
    for base in scope.catalog.lineage(first.sort):
        own = table().find(base.key, name)
        if own and (
            found := rows.apply(scope, own, others, (), replace(first, sort=base))
        ):
            return found
    homes = [
        sort.name.rpartition("::")[0]
        for sort in (term.sort for term in operands)
        if sort.kind == "struct" or (sort.kind == "enum" and symbol == "<<")
    ]
    # Within a class, its binary `*` must not pass for a unary one that is free.
    homes += [scope.namespace, "mlir"] if homes and others else []
    homes += ["llvm"] if homes and symbol == "<<" else []  # That of the stream.
    index = scope.catalog.index
    free = [f for home in homes for f in index.members(home, name, scope.where.file)]
    for struct in dict.fromkeys(t.sort for t in operands if t.sort.kind == "struct"):
        friends = own_members(scope, struct, name)
        free += [f for f in friends if getattr(f.node, "is_static", False)]
    if symbol == "<<":
        # MLIR's own take nearly anything, and the runtime does what they do.
        written = operands[1].sort
        free = [
            f
            for f in free
            if f.scope.namespace not in ("llvm", "mlir") or _names(f, written)
        ]
    if chosen := project.choose(scope, free, operands):
        return project.call_found(scope, *chosen)
    return rows.apply(scope, table().find("", name), operands)


def _names(function: Found, sort: Sort) -> bool:
    """Whether one of its parameters is of that very class."""
    parameters = getattr(function.node, "parameters", ())
    return sort.name.rpartition("::")[2] in (p.type.last_name for p in parameters)


def unary(scope: Scope, symbol: str, term: Term) -> Term:
    if symbol == "&":
        return address(scope, term)
    if symbol == "*" and term.presence == ADDRESS and term.store:
        return replace(term, presence=None)
    if symbol == "*" and term.sort.is_address:
        return followed(term)
    if symbol == "+" and (_is_number(term.sort) or term.sort == STR):
        return term
    if symbol == "*" and term.sort.name == "Pointer":
        return pointee(scope, term)
    if symbol == "*" and term.sort.is_optional:
        return contents(term)
    if symbol != "*" and term.sort.is_whole:
        return integers.unary(symbol, term)
    if symbol == "-" and term.sort.is_real:
        return Term(signed("-", term.expr), term.sort)
    if found := overloaded(scope, symbol, [term]):
        return found
    if symbol == "*":
        return replace(term, presence=None)
    raise Untranslatable(f"`{symbol}` on {term.sort}")


def index(scope: Scope, owner: Term, position: Term) -> Term:
    if found := overloaded(scope, "[]", [owner, position]):
        return found
    items = as_list(scope, owner)
    if position.sort == BRACES and owner.parts:
        position = as_list(scope, position)
    if position.sort.is_list and owner.parts:
        flat = call(api("elements", "position"), owner.parts[0].expr, position.expr)
        position = Term(flat, INT)
    expr = integers.unwrapped(
        position.expr if position.sort.is_whole else convert(scope, position, INT)
    )
    item = scope.item(items.expr, expr)
    if items.sort.name == "SmallVector":
        return scope.assignable(item, items.sort.item)
    return Term(item, items.sort.item)


def binary(scope: Scope, symbol: str, left: Term, right: Term) -> Term:
    if symbol in ("==", "!="):
        same = equal(scope, left, right)
        return Term(same if symbol == "==" else negated(same), BOOL)
    if not (_is_number(left.sort) and _is_number(right.sort)):
        if found := overloaded(scope, symbol, [left, right]):
            return found
        if left.sort.is_optional or right.sort.is_optional:
            return _on_optionals(scope, symbol, left, right)
        if all(route(scope, side, STR) for side in (left, right)) and not (
            left.sort == right.sort == CHAR and symbol not in _COMPARISONS
        ):
            texts = convert(scope, left, STR), convert(scope, right, STR)
            whole: Expr = chain(symbol, *texts)
            if symbol == "+" and CHAR in (left.sort, right.sort):
                whole = call(api("strings", "of_bytes"), whole)
            return Term(whole, STR if symbol == "+" else BOOL)
        left, right = (
            side if _is_number(side.sort) else _as_number(scope, side)
            for side in (left, right)
        )
    sort = common_sort(scope, left, right)
    if symbol in _COMPARISONS:
        sides = convert(scope, left, sort), convert(scope, right, sort)
        return Term(_compared(symbol, *sides), BOOL)
    if sort.is_real:
        sides = convert(scope, left, sort), convert(scope, right, sort)
        quotient = algorithms("real_quotient")
        wide = call(quotient, *sides) if symbol == "/" else chain(symbol, *sides)
        return Term(convert(scope, Term(wide, FLOAT), sort), sort)
    return integers.binary(symbol, left, right)


def _as_number(scope: Scope, term: Term) -> Term:
    sort = scope.catalog.in_table("int64_t")
    if term.sort.is_status:
        return Term(truth(scope, term), BOOL)
    return Term(convert(scope, term, sort), sort)


def _on_optionals(scope: Scope, symbol: str, left: Term, right: Term) -> Term:
    """An empty optional is less than any value."""
    if symbol not in _CONVERSES:
        raise Untranslatable(f"`{symbol}` on {left.sort} and {right.sort}")
    if left.sort.is_optional and right.sort.is_optional:
        ranks = (call(algorithms("ranked"), side.expr) for side in (left, right))
        if not (_is_number(left.sort.item) and _is_number(right.sort.item)):
            raise Untranslatable(f"`{symbol}` on {left.sort} and {right.sort}")
        return Term(chain(symbol, *ranks), BOOL)
    if right.sort.is_optional:
        return _on_optionals(scope, _CONVERSES[symbol], right, left)
    left = left if left.parts else scope.stable(left)
    value = contents(left)
    if not left.parts and may_act(value.expr):
        # A predicate repeats the call, which a type checker does not narrow.
        typed = call(Symbol("typing", "cast"), scope.annotation(value.sort), value.expr)
        value = Term(typed, value.sort)
    holds, test = presence(left), binary(scope, symbol, value, right).expr
    is_less = symbol[0] == "<"
    return Term(
        joined("or", negated(holds), test) if is_less else joined("and", holds, test),
        BOOL,
    )


def _compared(symbol: str, left: Expr, right: Expr) -> Expr:
    first, second = as_literal(left), as_literal(right)
    if first is None or second is None:
        return chain(symbol, left, right)
    return str(_COMPARISONS[symbol](first, second))


def equal(scope: Scope, left: Term, right: Term) -> Expr:
    if NOTHING in (left.sort, right.sort):
        null, other = (left, right) if left.sort == NOTHING else (right, left)
        if other.sort.is_optional and null.presence == NULL_POINTER and not other.parts:
            other = scope.stable(other)
            return joined("and", presence(other), equal(scope, contents(other), null))
        return negated(truth(scope, other))
    if left.sort.optional_depth != right.sort.optional_depth:
        other, held = sorted((left, right), key=lambda side: side.sort.optional_depth)
        held = held if held.parts else scope.stable(held)
        return joined("and", presence(held), equal(scope, contents(held), other))
    if not (_is_number(left.sort) and _is_number(right.sort)) and (
        found := overloaded(scope, "==", [left, right])
        or overloaded(scope, "==", [right, left])
    ):
        return found.expr
    is_sequence = [side.sort.is_list or side.sort == BRACES for side in (left, right)]
    if any(is_sequence):
        left, right = (listed(scope, side) or side for side in (left, right))
    try:
        sort = common_sort(scope, left, right)
    except Untranslatable:
        if not all(is_sequence):
            raise
        sort = min(
            (side.sort for side in (left, right)), key=lambda s: s.item.kind != "attr"
        )
    if sort.is_address:
        return chain("is", left.expr, right.expr)
    if sort.holds_struct:
        return _equal_holders(scope, left, right, sort)
    sides = convert(scope, left, sort), convert(scope, right, sort)
    if sort.name == "SetVector":
        sides = python("list", sides[0]), python("list", sides[1])
    if sort.kind == "attr":
        return call(opaque("same_type"), *sides)
    if any(scope.catalog.base(sort, key) for key in _IDENTIFIED):
        return chain("is", *sides)
    if sort.items and not (sort.is_optional and not sort.item.items):
        return call(algorithms("same_items"), *sides)
    return _compared("==", *sides)


def _equal_holders(scope: Scope, left: Term, right: Term, sort: Sort) -> Expr:
    """Their structs are compared by the project's own operator."""
    left, right = (Term(convert(scope, side, sort), sort) for side in (left, right))
    if sort.is_list and (
        found := rows.apply(scope, table().find("", "equal"), [left, right])
    ):
        return found.expr
    if sort.kind == "struct" and route(scope, left, INT64):
        # With no operator of its own, it is compared as the number that it converts to.
        return equal(scope, _as_number(scope, left), _as_number(scope, right))
    if not sort.is_optional:
        raise Untranslatable(f"this comparison of {sort}")
    left, right = scope.stable(left), scope.stable(right)
    both = joined("and", presence(right), equal(scope, contents(left), contents(right)))
    return choice(presence(left), both, negated(presence(right)))


def assign(scope: Scope, target: Term, value: Term) -> None:
    is_number = scope.catalog.base(target.sort, "APInt")
    is_other = is_number and not route(scope, value, target.sort)
    if is_other and overloaded(scope, "=", [target, value]):
        return
    expr = initial(scope, value, target.sort)
    if target.sort.is_erased:
        return
    if target.store is None or _is_referred_to(scope, target):
        overwrite(scope, target, expr)
    else:
        target.store(expr)


def _is_referred_to(scope: Scope, target: Term) -> bool:
    """What points to it would miss that Python gives the variable another object."""
    variable, sort = scope.variable_of(target), target.sort
    if not variable or sort.is_optional or not scope.catalog.is_mutable(sort):
        return False
    return variable.cpp_name in effects.referred_to(scope.routine.code)


def overwrite(scope: Scope, target: Term, value: Expr) -> None:
    """Changes what a reference stands for."""
    if scope.catalog.base(target.sort, "SmallVector"):
        scope.emit(Store(subscript(operand(target.expr), ":"), "=", value))
    elif scope.catalog.is_mutable(target.sort) and not target.sort.is_optional:
        scope.emit(Line(call(api("structs", "overwrite"), target.expr, value)))
    else:
        raise Untranslatable("an assignment to what is not a variable")


def update(scope: Scope, symbol: str, target: Term, value: Term) -> None:
    """`target += value`, where `symbol` is `+`."""
    if _is_number(target.sort) or not overloaded(scope, f"{symbol}=", [target, value]):
        assign(scope, target, binary(scope, symbol, target, value))
