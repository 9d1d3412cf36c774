"""Translates an expression. What Python can only say as a statement is emitted first."""

import re
from collections.abc import Sequence
from math import isfinite
from typing import assert_never

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.parser import parse_expression, parse_type
from ..python.code import Expr, If, string
from . import bitfields as bitfields
from . import (
    calls,
    captures,
    casts,
    constants,
    conversions,
    forms,
    hiding,
    integers,
    operators,
    streams,
    views,
)
from . import moves as moves
from . import rewriting as rewriting
from . import standard as standard
from . import stripped as stripped
from . import switches as switches
from . import tuples as tuples
from . import walks as walks
from .conversions import common_sort, convert, initial
from .emptiness import truth, zero
from .members import member
from .packs import over_types
from .pointers import followed
from .routine import Block, branch, ends
from .scalars import to_single
from .scope import Scope
from .sorts import (
    BOOL,
    BRACES,
    CHAR,
    FLOAT,
    NOTHING,
    SINGLE,
    STR,
    VOID,
    key_of,
    width_of,
)
from .terms import NULL_POINTER, Term, Untranslatable, choice, joined, negated, pieces

_NEW = re.compile(
    r"new\b\s*(?:\(\s*\w+\s*\.\s*allocate\s*<[\w:\s]+>\s*\(\s*\)\s*\)\s*)?"
    r"([\w:]+)\s*(?:(\(.*\))|\{\s*\})?",
    re.DOTALL,
)
_SIZE_OF = re.compile(r"sizeof\s*\(([\w:\s]+)\)")
_STORING = frozenset("emplace emplace_back insert push_back try_emplace".split())
HOLE = cpp.Placeholder("$_hole")


def term(node: cpp.Expression, scope: Scope) -> Term:
    scope.routine.step()
    match node:
        case cpp.Method():
            return _method(node, scope)
        case cpp.Name():
            return constants.named(scope, node)
        case cpp.Call():
            return _call(node, scope)
        case cpp.Literal():
            return _literal(node)
        case cpp.Placeholder(name):
            return scope.find(name) or _getter(name[1:], scope)
        case cpp.Cast(
            "static_cast", (type,), cpp.Call(cpp.Name("getImpl")) as inner
        ) if type.name.endswith("Storage"):
            # Its class may be one that mlir-tblgen writes.
            return scope.term(inner)
        case cpp.Cast("static_cast", (type, *_), inner):
            if (sort := scope.sort(type)) == VOID:
                forms.discard(scope, scope.term(inner))
                return forms.NO_VALUE
            return calls.cast(scope, scope.term(inner), sort)
        case cpp.Cast(kind, types, inner):
            return casts.cast(scope, kind, types, scope.term(inner))
        case cpp.Unary("!") | cpp.Logic():
            return Term(test(node, scope), BOOL)
        case cpp.Unary("*", cpp.Method(items, "begin", ())):
            return operators.index(scope, scope.term(items), integers.literal(0))
        case cpp.Unary(symbol, inner):
            return operators.unary(scope, symbol, scope.term(inner))
        case cpp.Binary():
            return _binary(node, scope)
        case cpp.Conditional():
            return _conditional(node, scope)
        case cpp.Assign(symbol, target, value):
            given, place = scope.term(value), scope.term(target)
            if symbol == "=":
                if views.holds_view(scope, place.sort):
                    views.require_steady(scope, node, target, value)
                operators.assign(scope, place, given)
            else:
                operators.update(scope, symbol[:-1], place, given)
            return replace(place, presence=None, parts=())
        case cpp.Increment(symbol, target, is_prefix):
            place = old = scope.term(target)
            if is_prefix and place.store is None and place.sort.name == "Iterator":
                return operators.binary(scope, symbol[0], place, integers.literal(1))
            if not is_prefix:
                old = scope.declare("before", place.sort, place.expr)
            operators.update(scope, symbol[0], place, integers.literal(1))
            return old
        case cpp.Braces(type, items):
            return _braces(type, items, scope)
        case cpp.Lambda():
            return captures.closure(node, scope).term
        case cpp.Unknown(text) if new := _NEW.fullmatch(text):
            return scope.term(parse_expression(f"&{new[1]}{new[2] or '()'}"))
        case cpp.Unknown(text) if size := _SIZE_OF.fullmatch(text):
            sort = scope.sort(parse_type(size[1]))
            if sort.kind != "int":
                raise Untranslatable(node.construct)
            return integers.literal(width_of(sort) // 8, True)
        case cpp.Unknown(text) if (folded := over_types(node, scope.types)) != node:
            return scope.term(folded)
        case cpp.Unknown():
            raise Untranslatable(node.construct)
    assert_never(node)


def test(node: cpp.Expression, scope: Scope) -> Expr:
    """As a `bool`, which each term of that sort is in Python too."""
    match node:
        case cpp.Unary("!", inner):
            return negated(test(inner, scope))
        case cpp.Logic(symbol, operands):
            return _logic("and" if symbol == "&&" else "or", operands, scope)
    return truth(scope, scope.term(node))


def _literal(node: cpp.Literal) -> Term:
    match node.value:
        case None:
            return Term("None", NOTHING, NULL_POINTER if node.cpp_type else None)
        case bool(value):
            return Term(str(value), BOOL)
        case int(value):
            if abs(value) >> 64:
                raise Untranslatable("a literal of more than 64 bits")
            return integers.spelled(value, node.cpp_type)
        case str(value):
            if "\0" in value and node.kind != "char":
                # Whether it ends there depends on what takes it.
                raise Untranslatable("a NUL within a string literal")
            return Term(string(value), CHAR if node.kind == "char" else STR)
    if not isfinite(node.value):
        raise Untranslatable("an infinite literal")
    number = repr(node.value).replace("e+", "e")
    if node.cpp_type == "float":
        return Term(to_single(number), SINGLE)
    return Term(number, FLOAT)


def _getter(name: str, scope: Scope) -> Term:
    """`$lhs`, in an op's predicate."""
    this = scope.find("this")
    if this is None:
        raise Untranslatable(f"the placeholder ${name}")
    return member(scope, this, cpp.Method(cpp.Name("this"), name, ()), ())


def _bound(node: cpp.Expression, end: str) -> cpp.Expression | None:
    """The range whose `begin` or `end` the node is."""
    match node:
        case cpp.Method(items, name, ()) if name in (end, f"c{end}"):
            return items
        case cpp.Call(cpp.Name(name), (items,)) if name == f"std::{end}":
            return items
    return None


def as_ranges(nodes: Sequence[cpp.Expression]) -> list[cpp.Expression]:
    """With each pair of iterators over a whole range as that range."""
    found: list[cpp.Expression] = []
    for node in nodes:
        items = _bound(node, "end")
        if found and items is not None and items == _bound(found[-1], "begin"):
            found[-1] = items
        else:
            found.append(node)
    return found


def _after(earlier: list[Term], node: cpp.Expression, scope: Scope) -> Term:
    """Each of `earlier` keeps the value that it had before `node` was evaluated."""
    with scope.routine.nested() as block:
        made = scope.term(node)
    assigned = {name for name, v in scope.variables.items() if v and v.is_assigned}
    for index, each in enumerate(earlier if block else ()):
        if not assigned.isdisjoint(p for p in pieces(each.expr) if isinstance(p, str)):
            earlier[index] = scope.declare("before", each.sort, each.expr)
    scope.emit(*block)
    return made


def arguments_of(
    nodes: Sequence[cpp.Expression], scope: Scope, is_ordered: bool = False
) -> list[Term]:
    terms: list[Term] = []
    for node in as_ranges(nodes):
        is_late = is_ordered and terms
        terms.append(_after(terms, node, scope) if is_late else scope.term(node))
        # A span of a range is a range too.
        is_pair = len(terms) > 1 and terms[-1].sort == terms[-2].sort
        if is_pair and terms[-1].sort.name == "Iterator":
            terms[-2:] = [
                calls.function(scope, cpp.Name("llvm::make_range"), terms[-2:])
            ]
    return terms


def _call(node: cpp.Call, scope: Scope) -> Term:
    callee, given = node.callee, node.arguments
    if isinstance(callee, cpp.Placeholder) and callee.name == "$_get" and scope.owner:
        return calls.stored(scope, scope.owner, arguments_of(given, scope))
    match callee:
        case cpp.Call(cpp.Name("std::equal_to"), ()) if len(given) == 2:
            return scope.term(cpp.Binary("==", *given))
    # A template's parameter may stand for one of the standard function objects.
    bound = scope.types.get(callee.name) if isinstance(callee, cpp.Name) else None
    if bound and not given and scope.catalog.base(bound, "binary_function"):
        return scope.term(cpp.Call(cpp.Name(f"std::{bound.key}"), ()))
    if not isinstance(callee, cpp.Name) or callee.name in scope.names:
        function = scope.term(callee)
        return scope.engine.call(function, [scope.term(g) for g in given], scope)
    if not given and (trait := constants.type_trait(scope, callee)):
        return trait
    if callee.template_arguments and (cast := casts.as_cast(scope, node)):
        return casts.cast(scope, *cast)
    form = forms.FUNCTIONS.get(key_of(callee.name))
    if form and _is_own_function(scope, callee, given):
        return calls.function(scope, callee, arguments_of(given, scope))
    form = form or forms.FUNCTIONS.get(f"*::{callee.name.rpartition('::')[2]}")
    if form and (found := form(scope, callee, given)):
        return found
    if callee.name == "std::reverse":  # The table cannot tell it from `llvm::reverse`.
        return scope.term(cpp.Call(cpp.Name("std::reverse_in_place"), given))
    if callee.name == "std::size" and isinstance(given[0], cpp.Name):
        array = scope.term(given[0])
        if array.sort == STR and array.parts:
            return array.parts[0]
    if callee.name == "std::distance" and len(as_ranges(given)) == 2:
        return calls.function(scope, callee, [scope.term(each) for each in given])
    return calls.function(scope, callee, arguments_of(given, scope))


def _is_own_function(
    scope: Scope, callee: cpp.Name, given: Sequence[cpp.Expression]
) -> bool:
    """A member hides MLIR's function of its name, and a free one only overloads it."""
    if hiding.is_own_member(scope, callee):
        return True
    if not (own := hiding.own_functions(scope, callee, given)):
        return False
    with scope.routine.nested():
        arguments = arguments_of(given, scope.child())
    return bool(hiding.taking(scope, own, arguments, callee.template_arguments))


def _method(node: cpp.Method, scope: Scope) -> Term:
    form = forms.METHODS.get(node.name)
    if form and (found := form(scope, node)):
        return found
    owner = scope.term(node.receiver)
    if owner.sort.is_address and node.is_arrow and not (owner.presence and owner.store):
        owner = followed(owner)
    if casts.is_class_test(node) and (
        holds := casts.class_test(scope, casts.present(owner), node)
    ):
        return Term(holds.expr, BOOL)
    given = node.arguments or ()
    if node.name in _STORING and views.holds_view(scope, owner.sort):
        views.require_steady(scope, node, node.receiver, cpp.Braces(None, given))
    if node.name in ("emplace_back", "emplace") and (
        vector := scope.catalog.base(owner.sort, "SmallVector")
    ):
        made = calls.construct(scope, vector.item, arguments_of(given, scope))
        return member(scope, owner, node, [made])
    if (
        node.name in ("insert", "erase")
        and len(given) > 1
        and scope.catalog.base(owner.sort, "SmallVector")
    ):
        arguments = [scope.term(given[0]), *arguments_of(given[1:], scope)]
        return member(scope, owner, node, arguments)
    if owner.sort.kind == "struct" and node.arguments is not None:
        entry = scope.engine.library.struct(owner.sort).fields.get(node.name)
        if entry:
            function = member(
                scope, owner, cpp.Method(node.receiver, node.name, None), ()
            )
            return scope.engine.call(function, [scope.term(g) for g in given], scope)
    return member(scope, owner, node, arguments_of(given, scope))


def address_in_offset(node: object) -> str:
    """Of `&item - &items[0]`, the `&item`. A loop binds that to the item's index."""
    match node:
        case cpp.Binary(
            "-",
            cpp.Unary("&", cpp.Name(name)),
            cpp.Unary("&", cpp.Binary("[]", _, cpp.Literal(0)))
            | cpp.Method(_, "begin" | "data", ()),
        ):
            return f"&{name}"
    return ""


def _binary(node: cpp.Binary, scope: Scope) -> Term:
    if (address := address_in_offset(node)) and (index := scope.find(address)):
        return index
    if node.operator == "<<":
        return streams.shifted(scope, node)
    left = scope.term(node.left)
    if node.operator == ",":
        forms.discard(scope, left)
        return scope.term(node.right)
    right = scope.term(node.right)
    if node.operator == "[]":
        return operators.index(scope, left, right)
    return operators.binary(scope, node.operator, left, right)


def _logic(operator: str, operands: Sequence[cpp.Expression], scope: Scope) -> Expr:
    neutral = str(operator == "and")
    whole: Expr = neutral
    for index, node in enumerate(operands):
        if whole == negated(neutral):
            break
        if whole == neutral:
            whole = test(node, scope)
            continue
        with scope.routine.nested(is_link=True) as block:
            following = test(node, scope)
            if block and following != negated(neutral):
                rest = (cpp.Placeholder("$_first"), *operands[index + 1 :])
                inner = scope.bind("$_first", Term(following, BOOL))
                following = _logic(operator, rest, inner)
                scope.variables.update(inner.variables)
        if block:
            return _guarded(operator, whole, block, following, scope)
        whole = joined(operator, whole, following)
    return whole


def _guarded(
    operator: str, left: Expr, block: Block, right: Expr, scope: Scope
) -> Expr:
    """`left and right`, where `right` needs the statements in `block`."""
    is_and = operator == "and"
    if right == str(not is_and):
        scope.emit(If(left if is_and else negated(left), block))
        return right
    flag = scope.declare("holds", BOOL, left)
    if right != str(is_and) and not ends(block):
        assert flag.store
        with scope.routine.nested(block):
            flag.store(right)
    scope.emit(If(flag.expr if is_and else negated(flag.expr), block))
    return flag.expr


def _conditional(node: cpp.Conditional, scope: Scope) -> Term:
    holds = test(node.condition, scope)
    if holds in ("True", "False"):
        return scope.term(node.then if holds == "True" else node.otherwise)
    with scope.routine.nested() as first:
        then = scope.term(node.then)
    with scope.routine.nested(is_link=True) as second:
        otherwise = scope.term(node.otherwise)
    sort = common_sort(scope, then, otherwise)
    is_small = integers.is_small(then) and integers.is_small(otherwise)
    if sort.name == "InFlightDiagnostic" and then.sort != otherwise.sort:
        sort = then.sort if otherwise.sort == sort else otherwise.sort
    if not (first or second):
        sides = convert(scope, then, sort), convert(scope, otherwise, sort)
        return Term(choice(holds, *sides), sort, is_small=is_small)
    if sort == VOID or (then.expr == otherwise.expr == "True"):
        scope.emit(branch(holds, first, second))
        return then
    chosen = scope.declare("chosen", sort, zero(scope, sort))
    assert chosen.store
    for block, side in ((first, then), (second, otherwise)):
        with scope.routine.nested(block):
            chosen.store(convert(scope, side, sort))
    scope.emit(If(holds, first, second))
    return Term(chosen.expr, sort)


def _braces(
    type: cpp.Type | None, items: Sequence[cpp.Expression], scope: Scope
) -> Term:
    listed = Term("()", BRACES, parts=tuple(arguments_of(items, scope, True)))
    # `{x.begin(), x.end()}` has the items of `x`, which may itself be fit to be an item.
    if len(listed.parts) < len(items):
        listed = conversions.listed(scope, listed.parts[0]) or listed
    if type is None:
        return listed
    sort = scope.sort(type)
    if sort.is_open and listed.sort == BRACES:
        return calls.construct(scope, sort, [listed] if sort.is_list else listed.parts)
    return Term(initial(scope, listed, sort), sort)
