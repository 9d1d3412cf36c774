"""C++'s conversions, what each costs in the choice of an overload, and its copies."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...ods.model.enums import EnumDef
from ...ods.model.ops import Op
from ..python.code import (
    Expr,
    call,
    generator,
    subscript,
    tuple_of,
)
from ..python.code import list_of as display
from . import integers
from .catalog import Context
from .copies import can_change, copy_of
from .downcasts import downcast
from .emptiness import contents, engaged, has_null, null, presence, truth, zero
from .implicit import conversion_operators
from .pointers import address_of, as_pointer, followed
from .scalars import ACROSS, DOWNWARD, EXACT, NEAR, USERS, USUAL, Route, between_scalars
from .scope import Closure, Scope
from .sorts import (
    ATTR,
    AUTO,
    BOOL,
    BRACES,
    CHAR,
    DIAGNOSTIC,
    FLOAT,
    NOTHING,
    OP,
    PRINTABLE,
    RAW_POINTER,
    SINGLE,
    STR,
    TYPE,
    VALUE,
    Sort,
    list_of,
)
from .table import table
from .terms import (
    NULL_POINTER,
    Term,
    Untranslatable,
    api,
    choice,
    field,
    may_act,
    operand,
    operations,
    python,
)

# Stands for what a conversion operator gave. C++ applies no second one.
_CONVERTED = "converted"

_FUNCTOR = "$_functor"
_RANGE = cpp.Name("$_range")


def convert(scope: Scope, term: Term, wanted: Sort) -> Expr:
    if term.sort == wanted:
        return term.expr
    found = route(scope, term, wanted)
    if found is None:
        raise Untranslatable(f"a conversion from {term.sort} to {wanted}")
    return found[1]()


def initial(scope: Scope, term: Term, wanted: Sort) -> Expr:
    """The value of a new variable or member, which shares nothing that can change."""
    if wanted == BOOL and term.sort != BRACES:
        return truth(scope, term)
    expr = convert(scope, term, wanted)
    return copy_of(scope, term, expr, wanted)


def with_own_items(scope: Scope, items: Term, wanted: Sort) -> Term:
    """The range, with each item as a new variable of the sort `wanted` would hold it."""
    inner = scope.child()
    item = Term(inner.bound("item"), items.sort.item)
    is_changed = wanted.kind == "int" or can_change(scope, wanted)
    if not is_changed or (each := initial(inner, item, wanted)) == item.expr:
        return items
    made = generator(each, str(item.expr), operand(items.expr, "or"))
    return Term(display([made]), list_of(wanted))


def route(scope: Scope, term: Term, wanted: Sort) -> Route | None:
    have, expr = term.sort, term.expr
    if have == wanted or wanted == AUTO:
        return EXACT, lambda: expr
    if isinstance(have.origin, Closure):
        return _from_closure(scope, have.origin, wanted)
    if wanted == PRINTABLE:
        return _printable(scope, term)
    if have == DIAGNOSTIC and (wanted.is_status or wanted.is_optional):
        return USERS, lambda: call(api("diagnostics", "fail"), expr)
    if have == BRACES:
        return _from_braces(scope, term, wanted)
    if have == NOTHING:
        is_plain = wanted.is_whole or wanted.is_real or wanted.is_status
        if is_plain or wanted == CHAR:
            return None
        is_held = wanted.is_optional and term.presence == NULL_POINTER
        if is_held and has_null(scope, wanted.item):
            return _to_optional(scope, term, wanted)
        return NEAR if wanted.is_optional else USERS, lambda: null(scope, wanted)
    if wanted.name == "Pointer" and have.name != "Pointer":
        inner = route(scope, term, wanted.item)
        if inner and term.store is None:
            # A temporary, which a parameter with `&&` takes.
            held = partial(scope.declare, "moved", wanted.item)
            return ACROSS + inner[0], lambda: address_of(scope, held(inner[1]()))
        return inner and (inner[0], lambda: address_of(scope, term))
    if (have.is_address or wanted.is_address) and not wanted.is_optional:
        return _by_address(scope, term, wanted)
    if wanted.name == "KeyVector" and (
        view := route(scope, term, list_of(wanted.item))
    ):
        return view[0], lambda: python("tuple", view[1]())
    if wanted.is_optional:
        return _to_optional(scope, term, wanted) or _by_operator(scope, term, wanted)
    if have.name == "FailureOr" and wanted.is_status:
        return USUAL, lambda: presence(term)
    if (have.is_status and wanted.is_status) or (have.is_erased and wanted.is_erased):
        return NEAR, lambda: expr
    if have == STR and wanted.name == "ArrayRef" and wanted.item == STR:
        return USERS, lambda: tuple_of([expr])
    found = between_scalars(scope, term, wanted) or _within_family(scope, term, wanted)
    found = found or _by_operator(scope, term, wanted)
    found = found or _by_class(scope, term, wanted)
    items = wanted if wanted.is_list else scope.catalog.base(wanted, "SmallVector")
    return found or (_to_list(scope, term, items) if items else None)


def _by_address(scope: Scope, term: Term, wanted: Sort) -> Route | None:
    """The table, a native and a `reference_wrapper` may have the value for its address."""
    if wanted == BOOL:
        return USUAL, lambda: presence(term)
    if term.sort.name == "Pointer" or term.sort == RAW_POINTER:
        return None
    inner = route(scope, followed(term), wanted.item if wanted.is_address else wanted)
    return inner and (inner[0] + USERS * (term.sort.name != wanted.name), inner[1])


def _within_family(scope: Scope, term: Term, wanted: Sort) -> Route | None:
    have, expr, catalog = term.sort, term.expr, scope.catalog
    key = wanted.key
    for distance, base in enumerate(
        catalog.lineage(have) if catalog.base(have, key) else ()
    ):
        if base.key == key and _are_alike(scope, base.items, wanted.items):
            return min(distance, USUAL - 1), lambda: expr
    # The C++ is known to compile, so a class that is not known to be a base is one.
    if have.kind == wanted.kind == "attr":
        is_type = [TYPE in catalog.lineage(side) for side in (have, wanted)]
        return DOWNWARD if is_type[0] == is_type[1] else ACROSS, lambda: expr
    if have.kind == wanted.kind == "op":
        return DOWNWARD, lambda: downcast(scope, expr, wanted)
    if not have.kind and have in catalog.lineage(wanted) and catalog.is_object(have):
        return DOWNWARD, lambda: expr
    if have.kind == wanted.kind == "struct" and have in catalog.lineage(wanted):
        return ACROSS, lambda: downcast(scope, expr, wanted)
    if catalog.base(wanted, "Value"):
        if catalog.base(have, "Value"):
            return DOWNWARD, lambda: downcast(scope, expr, wanted)
        if (op := _op_of(scope, have)) and len(op.results) == 1:
            return USERS, lambda: subscript(field(expr, "results"), "0")
    if have.name == wanted.name == "tuple" and len(have.items) == len(wanted.items):
        if may_act(expr):
            return None
        whole = operand(expr)
        parts = (Term(subscript(whole, str(n)), s) for n, s in enumerate(have.items))
        return _from_braces(scope, Term("", BRACES, parts=tuple(parts)), wanted)
    return None


def _op_of(scope: Scope, sort: Sort) -> Op | None:
    """A class such as `ConstantIndexOp` only wraps one that ODS defines."""
    bases = scope.catalog.lineage(sort) if sort.kind == "op" else ()
    return next((base.origin for base in bases if isinstance(base.origin, Op)), None)


def _are_alike(
    scope: Scope, have: tuple[Sort, ...], wanted: tuple[Sort, ...], item: str = "item"
) -> bool:
    """Whether Python holds the values of the first as it does those of the second."""
    if len(have) != len(wanted):
        return False
    for first, second in zip(have, wanted, strict=True):
        if first != second and not (first.is_whole and second.is_whole):
            found = route(scope, Term(item, first), second)
            if not found or found[0] >= ACROSS or found[1]() != item:
                return False
    return True


def _by_operator(scope: Scope, term: Term, wanted: Sort) -> Route | None:
    if term.expr == _CONVERTED:
        return None
    for result, make in conversion_operators(scope, term):
        is_wanted = result not in (BOOL, PRINTABLE) and _are_alike(
            scope, (result,), (wanted,), _CONVERTED
        )
        if is_wanted:
            return USERS + (result != wanted), make
    return None


def _by_class(scope: Scope, term: Term, wanted: Sort) -> Route | None:
    """Into a variant, through a constructor of the project's, or of a function object."""
    if wanted.name == "variant":
        options = (route(scope, term, option) for option in wanted.items)
        best = min(filter(None, options), key=lambda found: found[0], default=None)
        return best and (best[0] + USERS, best[1])
    if term.sort.kind == "struct" and wanted.name == "function_ref":
        closure = Closure(cpp.Name(_FUNCTOR), scope.bind(_FUNCTOR, term))
        return _from_closure(scope, closure, wanted)
    found = wanted.origin
    if (
        term.expr == _CONVERTED
        or wanted.kind != "struct"
        or not isinstance(found, Found)
    ):
        return None
    make, members = scope.engine.construct, getattr(found.node, "members", ())
    if term.sort.is_list and _holds_iterators(scope, wanted):
        # It was written as a pair of iterators.
        return ACROSS, lambda: make(wanted, ends_of(term), scope).expr
    for member in members:
        match member:
            case cpp.Function(parameters=(only,), result=None):
                with suppress(Untranslatable):
                    taken = scope.catalog.sort(only.type, Context(found.scope))
                    inner = route(scope, Term(_CONVERTED, term.sort), taken)
                    if inner and inner[0] < USERS:
                        return ACROSS, lambda: make(wanted, [term], scope).expr
    return None


def _holds_iterators(scope: Scope, struct: Sort) -> bool:
    with suppress(Untranslatable):
        fields = scope.engine.library.struct(struct).fields.values()
        return [sort.name for _, sort, _ in fields] == ["Iterator"] * 2
    return False


def ends_of(items: Term) -> list[Term]:
    """Its `begin()` and its `end()`."""
    sort = Sort("Iterator", items.sort.items)
    return [
        Term(call(api("iterators", end), items.expr), sort) for end in ("Cursor", "end")
    ]


def as_list(scope: Scope, term: Term) -> Term:
    if found := iterated(scope, term):
        return found
    raise Untranslatable(f"a loop over {term.sort}")


def iterated(scope: Scope, term: Term) -> Term | None:
    """What a loop or an algorithm goes through."""
    # A class may pass for one range, and have items of its own by which it is gone through.
    is_range = not term.sort.is_list and scope.catalog.base(term.sort, "ArrayRef")
    for result, make in conversion_operators(scope, term) if is_range else ():
        if result.is_list:
            return Term(make(), result)
    return listed(scope, term)


def listed(scope: Scope, term: Term) -> Term | None:
    if term.sort.is_list:
        return term
    if base := scope.catalog.base(term.sort, "ArrayRef"):
        return replace(term, sort=scope.catalog.base(term.sort, "SmallVector") or base)
    if term.sort == BRACES and term.parts:
        sort = list_of(settled(scope, term.parts[0]).sort)
        for part in term.parts[1:]:
            sort = list_of(common_sort(scope, Term("", sort.item), part))
        return Term(convert(scope, term, sort), sort)
    for result, make in conversion_operators(scope, term):
        if result.is_list:
            return Term(make(), result)
    if any(
        scope.catalog.base(term.sort, k) for k in ("OpTrait::SingleBlock", "ModuleOp")
    ):
        ops = call(
            api("regions", "ops_where"), subscript(field(term.expr, "regions"), "0")
        )
        return Term(ops, list_of(OP))
    return _between_ends(scope, term) if term.sort.origin else None


def _between_ends(scope: Scope, term: Term) -> Term | None:
    """The items of a class of the project's that has `begin()` and `end()`."""
    held = _member_with_end(scope, term.sort, "begin")
    if held is None or held != _member_with_end(scope, term.sort, "end"):
        return None
    return iterated(scope, scope.bind(_RANGE.name, term).term(held))


def _member_with_end(scope: Scope, cls: Sort, end: str) -> cpp.Method | None:
    """The getter or data member to which the class passes on `begin()` or `end()`."""
    file = cls.origin.path if isinstance(cls.origin, Found) else ""
    for found in scope.catalog.index.members(cls.name, end, file)[:1]:
        match getattr(found.node, "body", None):
            case [cpp.Return(cpp.Method(held, called, ()))] if called == end:
                match held:
                    case cpp.Call(cpp.Name(name), ()):
                        return cpp.Method(_RANGE, name, ())
                    case cpp.Name(name):
                        return cpp.Method(_RANGE, name, None)
    return None


def _to_list(scope: Scope, term: Term, wanted: Sort) -> Route | None:
    items = listed(scope, term) if term.sort.kind != "op" else None
    if _op_of(scope, term.sort) and wanted.item == VALUE:
        items = Term(field(term.expr, "results"), replace(wanted, name="ArrayRef"))
    if items is None or not route(scope, Term("item", items.sort.item), wanted.item):
        if (
            items is not None
            and scope.catalog.base(items.sort.item, "Value")
            and wanted.item == TYPE
        ):
            types = Term(call(operations("types_of"), items.expr), list_of(TYPE))
            return USERS + USUAL, lambda: convert(scope, types, wanted)
        if wanted.name == "ArrayRef" and (one := route(scope, term, wanted.item)):
            return USERS + USUAL + one[0], lambda: tuple_of([one[1]()])
        return None
    source, inner = items.expr, scope.child()
    item = Term(inner.bound("item"), items.sort.item)
    each = route(inner, item, wanted.item)
    assert each
    cost = USERS + each[0]
    if not _are_alike(scope, items.sort.items, wanted.items):
        return cost, lambda: display(
            [generator(each[1](), str(item.expr), operand(source, "or"))]
        )
    if wanted.name == "ArrayRef":
        return cost, lambda: source
    return cost, lambda: (
        source if items.sort.name == wanted.name else python("list", source)
    )


def _from_braces(scope: Scope, term: Term, wanted: Sort) -> Route | None:
    parts = term.parts
    is_null_range = wanted.name == "ArrayRef" and not wanted.item.is_whole
    if not parts or (
        is_null_range and [part.expr for part in parts] in (["0", "0"], ["None", "0"])
    ):
        return NEAR, lambda: zero(scope, wanted)
    if wanted.is_optional:
        alone = route(scope, parts[0], wanted) if len(parts) == 1 else None
        return alone or _within_optional(route(scope, term, wanted.item), wanted)
    vector = scope.catalog.base(wanted, "SmallVector")
    if sequence := vector or scope.catalog.base(wanted, "ArrayRef"):
        sorts = [sequence.item] * len(parts)
    else:
        sorts = (
            list(pair.items) if (pair := scope.catalog.base(wanted, "tuple")) else []
        )
    routes = [route(scope, *pair) for pair in zip(parts, sorts, strict=False)]
    if len(sorts) == len(parts) and all(routes):
        pairs = list(zip(parts, sorts, strict=True))
        cost = NEAR + max(found[0] for found in routes if found)
        make = display if vector else tuple_of
        return cost, lambda: make([initial(scope, *pair) for pair in pairs])
    if keyed := scope.catalog.base(wanted, "DenseMap"):
        entries = list_of(Sort("tuple", keyed.items))
        if parts and (each := route(scope, term, entries)):
            return USUAL, lambda: call(api("iterators", "table_of"), each[1]())
    members = scope.catalog.base(wanted, "DenseSet")
    if members and (each := route(scope, term, list_of(members.item))):
        return USUAL, lambda: call(field("dict", "fromkeys"), each[1]())
    if len(parts) == 1 and (alone := route(scope, parts[0], wanted)):
        return alone
    if vector and len(parts) == 2 and parts[0].sort.kind == "int":
        return ACROSS, lambda: scope.engine.construct(wanted, parts, scope).expr
    if scope.catalog.base(wanted, "DenseSet") or scope.catalog.base(wanted, "DenseMap"):
        return USUAL, lambda: scope.engine.construct(wanted, [term], scope).expr
    if wanted.kind == "struct" or (not sequence and table().find("", wanted.key)):
        return DOWNWARD, lambda: scope.engine.construct(wanted, parts, scope).expr
    return None


def _within_optional(inner: Route | None, wanted: Sort) -> Route | None:
    return inner and (inner[0] + USUAL, lambda: engaged(inner[1](), wanted.item))


def _to_optional(scope: Scope, term: Term, wanted: Sort) -> Route | None:
    have, expr = term.sort, term.expr
    if have.is_status and not wanted.item.is_status:
        if expr == "False":
            return USUAL, lambda: "None"
        return USUAL, lambda: call(api("diagnostics", "no_value"), expr)
    if have.optional_depth < wanted.optional_depth:
        return _within_optional(route(scope, term, wanted.item), wanted)
    is_boxed = [side.item.may_be_none for side in (have, wanted)]
    if is_boxed[0] == is_boxed[1] and _are_alike(scope, have.items, wanted.items):
        return NEAR, lambda: expr
    if not route(scope, contents(term), wanted.item):
        return None

    def make() -> Expr:
        held = term if term.parts else scope.stable(term)
        value = convert(scope, contents(held), wanted.item)
        return choice(presence(held), engaged(value, wanted.item), "None")

    return USERS, make


def _from_closure(scope: Scope, closure: Closure, wanted: Sort) -> Route | None:
    wanted = wanted.item if wanted.is_optional else wanted
    if wanted.name != "function_ref":
        return None
    count = len(getattr(closure.node, "parameters", wanted.items[1:]))
    if count != len(wanted.items) - 1:
        return None
    return NEAR, lambda: _stored(scope, closure, wanted).expr


def _stored(scope: Scope, closure: Closure, wanted: Sort) -> Term:
    return scope.engine.function_value(scope.engine.kept(closure, scope), wanted, scope)


def _printable(scope: Scope, term: Term) -> Route | None:
    """The runtime prints text, numbers, the parts of the IR, and lists of those."""
    have, expr = term.sort, term.expr
    if have.kind == "enum" and isinstance(enum := have.origin, EnumDef):
        return NEAR, lambda: keyword_of(scope, expr, enum)
    if (
        have.is_whole
        or have.kind in ("attr", "op")
        or have in (FLOAT, SINGLE, STR, CHAR)
    ):
        return NEAR, lambda: expr
    if have.name == "optional" and _are_alike(scope, have.items, (PRINTABLE,)):
        return USUAL, lambda: expr
    for result, make in conversion_operators(scope, term):
        if result == PRINTABLE:
            return NEAR, make
    if text := route(scope, term, STR):
        return text
    items = listed(scope, term)
    if items is None or not route(scope, Term("item", items.sort.item), PRINTABLE):
        return None
    return _to_list(scope, items, list_of(PRINTABLE))


def keyword_of(scope: Scope, value: Expr, enum: EnumDef) -> Expr:
    """How the IR spells the value of an enum that ODS defines."""
    return call(
        api("parameters", "stringify"), scope.engine.names.class_of(enum), value
    )


def settled(scope: Scope, term: Term) -> Term:
    """As an `auto` variable or a template parameter would hold it."""
    if isinstance(closure := term.sort.origin, Closure):
        return _stored(scope, closure, Sort("function_ref"))
    if term.sort == BRACES:
        return as_list(scope, term)
    return as_pointer(scope, term)


def as_function(scope: Scope, closure: Closure, wanted: Sort) -> Term:
    """A lambda as an argument. A `function_ref` gives it the sorts of its parameters."""
    wanted = wanted.item if wanted.is_optional else wanted
    wanted = wanted if wanted.name == "function_ref" else Sort("function_ref")
    return scope.engine.function_value(closure, wanted, scope)


def common_sort(scope: Scope, first: Term, second: Term) -> Sort:
    """The sort to which C++ would bring both."""
    one, other = first.sort, second.sort
    if one == other:
        return one
    if one.is_whole and other.is_whole:
        return integers.common(one, other)
    if one.is_real or other.is_real:
        return FLOAT if FLOAT in (one, other) else SINGLE
    if one.kind == other.kind and one.kind in ("attr", "op"):
        shared = (
            s for s in scope.catalog.lineage(one) if s in scope.catalog.lineage(other)
        )
        return next((s for s in shared if s.kind), ATTR)
    if one.is_list and other.is_list:
        return list_of(common_sort(scope, Term("", one.item), Term("", other.item)))
    costs = [
        (found[0], index, sort)
        for index, (term, sort) in enumerate(((second, one), (first, other)))
        if sort not in (NOTHING, BRACES) and (found := route(scope, term, sort))
    ]
    if costs:
        return min(costs)[2]
    if NOTHING in (one, other):
        return Sort("optional", (other if one == NOTHING else one,))
    raise Untranslatable(f"an operation on {one} and {other}")
