"""The forms that patterns and folders need: making ops, and the common folders."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.parser import parse_expression
from ...ods.model.ops import Op
from ..python.code import Line, call, string, subscript
from . import calls, creation, hiding, kinds, project
from . import matchers as matchers
from .conversions import convert, route
from .creation import Site
from .emptiness import contents
from .forms import NO_VALUE, function, method
from .scope import Closure, Scope
from .sorts import ATTR, AUTO, BOOL, OP, TYPE, VALUE, Sort, function_of, key_of, list_of
from .specializations import own_members
from .terms import Term, Untranslatable, api, choice, field

_FUNCTORS = {
    **{"plus": "+", "minus": "-", "multiplies": "*", "divides": "/"},
    **{"bit_and": "&", "bit_or": "|", "bit_xor": "^", "less": "<", "greater": ">"},
}
# What `constFoldCastOp` is given sets a flag where the others give nothing.
_CAST = """[&](From a) -> std::optional<To> {
    bool isCast = true;
    auto result = $_calculate(a, isCast);
    if (!isCast) return std::nullopt;
    return result;
}"""


# Making ops.


def _terms(scope: Scope, nodes: Sequence[cpp.Expression]) -> list[Term]:
    return [scope.term(node) for node in nodes]


def _create(scope: Scope, sort: Sort, builder: Term, given: list[Term]) -> Term:
    location = scope.catalog.in_table("Location")
    is_placed = bool(given) and scope.catalog.base(given[0].sort, "LocationAttr")
    if not is_placed and scope.catalog.base(builder.sort, "ImplicitLocOpBuilder"):
        given = [Term(field(builder.expr, "location"), location), *given]
    if not given:
        raise Untranslatable(f"{sort.name} without a location")
    place = convert(scope, given[0], location)
    if isinstance(place, str):
        # A variable is annotated as any attribute.
        place = call(api("builders", "required"), place)
    return creation.create(scope, sort, Site(builder.expr, place), given[1:])


@method("create", "createOrFold", "replaceOpWithNewOp")
def _builders_create(scope: Scope, node: cpp.Method) -> Term | None:
    if not node.template_arguments or node.arguments is None:
        return None
    if hiding.is_own_method(scope, node):
        return None
    builder = scope.term(node.receiver)
    if not scope.catalog.base(builder.sort, "OpBuilder"):
        return None
    sort = kinds.class_named(scope, node.template_arguments[0])
    given = _terms(scope, node.arguments)
    if node.name == "create":
        return _create(scope, sort, builder, given)
    if node.name == "createOrFold":
        return _create_or_fold(scope, sort, scope.stable(builder, "builder"), given)
    old = scope.stable(given[0], "replaced").expr
    place = field(old, "location")
    made = creation.create(scope, sort, Site(builder.expr, place), given[1:])
    made = scope.declare("new_op", made.sort, made.expr)
    results = field(made.expr, "results")
    scope.emit(Line(call(api("builders", "replace"), builder.expr, old, results)))
    return made


def _create_or_fold(scope: Scope, sort: Sort, builder: Term, given: list[Term]) -> Term:
    fills = bool(given) and given[0].sort.name == "SmallVector"
    made = _create(scope, sort, builder, given[fills:])
    values = call(api("folded", "folded"), builder.expr, made.expr)
    if fills:
        scope.emit(Line(call(field(given[0].expr, "extend"), values)))
        return NO_VALUE
    # An op with no result can only change in place, which the driver does next.
    is_one = route(scope, made, value := scope.catalog.in_table("Value"))
    return Term(subscript(values, "0"), value) if is_one else made


@function("*::create", "*::build")
def _static_create(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    """`X::create` and `X::build`, which ODS gives each op."""
    sort = calls.qualifier_of(scope, node) if "::" in node.name else scope.owner
    if sort is None or sort.kind != "op" or sort == OP or not given:
        return None
    builder = scope.term(given[0])
    if not scope.catalog.base(builder.sort, "OpBuilder"):
        return None
    rest = _terms(scope, given[1:])
    if node.name.endswith("create"):
        own = _own_create(scope, sort, node, [builder, *rest])
        return own or _create(scope, sort, builder, rest)
    return creation.fill(scope, sort, [builder, *rest])


def _own_create(
    scope: Scope, sort: Sort, node: cpp.Name, given: list[Term]
) -> Term | None:
    """One that the project writes, if that is the overload which C++ calls."""
    is_generated = isinstance(sort.origin, Op)
    written = [
        found
        for found in own_members(scope, sort, "create")
        if is_generated or not hiding.is_upstream(found)
    ]
    chosen = hiding.taking(scope, written, given, node.template_arguments)
    if chosen is None:
        return None
    # No generated one takes a more special class of types or of values.
    pairs = ((w, t) for w, terms in chosen[1].given[2:] for t in terms)
    is_exact = all(wanted in (term.sort, TYPE, VALUE) for wanted, term in pairs)
    if is_generated and not is_exact and _can_create(scope, sort, given):
        raise Untranslatable(f"a choice among the overloads of {sort.name}::create")
    return project.call_found(scope, *chosen, sort)


def _can_create(scope: Scope, sort: Sort, given: list[Term]) -> bool:
    with suppress(Untranslatable), scope.routine.nested():
        _create(scope.child(), sort, given[0], given[1:])
        return True
    return False


# Folders.


@function(*_FUNCTORS)
def _functor(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    """`std::plus<T>()` and its kin."""
    if given or not node.name.startswith("std::"):
        return None
    symbol = _FUNCTORS[key_of(node.name)]
    return scope.term(
        parse_expression(f"[](auto a, auto b) {{ return a {symbol} b; }}")
    )


def _number_of(scope: Scope, type: cpp.TemplateArgument) -> Sort:
    held = {"IntegerAttr": "APInt", "FloatAttr": "APFloat"}.get(scope.sort(type).key)
    if held is None:
        raise Untranslatable(f"a fold of {type}")
    return scope.catalog.in_table(held)


@function(
    *(f"constFold{n}Op{c}" for n in ("Unary", "Binary") for c in ("", "Conditional")),
    "constFoldCastOp",
)
def _const_fold(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    name, templates = key_of(node.name), node.template_arguments
    if not templates or len(given) not in (2, 3):
        return None
    number = _number_of(scope, templates[0])
    operands, *types, calculate = _terms(scope, given)
    if name == "constFoldCastOp":
        inner = scope.bind("$_calculate", calculate)
        inner.types |= {"From": number, "To": _number_of(scope, templates[1])}
        calculate = inner.term(parse_expression(_CAST))
    if isinstance(closure := calculate.sort.origin, Closure):
        wanted = function_of(AUTO, *[number] * (2 if "Binary" in name else 1))
        calculate = scope.engine.function_value(closure, wanted, scope)
    listed = convert(scope, operands, list_of(ATTR))
    kind, result_type = scope.annotation(number), (each.expr for each in types)
    folded = call(
        api("folders", "elementwise"), kind, listed, calculate.expr, *result_type
    )
    return Term(folded, ATTR)


# Dense elements.


@method(
    *("getValues", "tryGetValues", "getSplatValue"),
    *("value_begin", "value_end", "try_value_begin"),
)
def _elements(scope: Scope, node: cpp.Method) -> Term | None:
    """What these give depends on the type that they are asked for."""
    if len(node.template_arguments) != 1 or hiding.is_own_method(scope, node):
        return None
    owner, item = scope.term(node.receiver), scope.sort(node.template_arguments[0])
    owner = contents(owner) if owner.sort.is_optional else owner
    if owner.sort.kind != "attr":
        return None
    kind = string(f"complex<{item.item.key}>" if item.items else item.key)
    read = [owner.expr]
    if item.kind == "attr":
        every, one = "attributes", "first_attribute"
    elif item.key in ("APInt", "APFloat") or item.item.key in ("APInt", "APFloat"):
        every, one = "values", "splat_value"
    elif item == BOOL:
        every, one = "flags", "first_flag"
    elif item.kind == "int" or item.is_real:
        every, one = "numbers", "first_number"
        read.append(kind)
    else:
        raise Untranslatable(f"elements of the type {item}")
    if node.name == "getSplatValue":
        return Term(call(api("elements", one), *read), item)
    found = Term(call(api("elements", every), *read), list_of(item))
    # Its shape is needed for a list of indices.
    found = replace(found, parts=(owner,))
    if "value_" in node.name:
        end = node.name.rpartition("_")[2]
        found = scope.bind("$0", found).term(parse_expression(f"$0.{end}()"))
    if not node.name.startswith("try"):
        return found
    can_read = call(api("elements", "can_read"), owner.expr, kind)
    readable = "True" if item.kind == "attr" else can_read
    return Term(choice(readable, found.expr, "None"), Sort("FailureOr", (found.sort,)))
