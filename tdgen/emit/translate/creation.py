"""Makes ops: chooses among an op's builders, those that ODS writes and its custom ones."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...cpp.index import Scope as Where
from ...cpp.parser import parse_body, parse_expression, parse_type
from ...ods.model.code import Builder
from ...ods.model.ops import Arity, Attribute, Group, Op
from ..python.code import Assign, Expr, Joined, Line, Symbol, call, list_of
from ..symbols import builtin
from . import project, rows
from .builtin_classes import BUILTIN_CLASSES
from .catalog import Context
from .conversions import convert, route
from .overloads import Match
from .scope import Scope
from .sorts import BLOCK, BRACES, NOTHING, TYPE, VALUE, VOID, Sort, key_of
from .sorts import list_of as list_sort
from .specializations import own_members
from .table import table
from .terms import Missing, Term, Untranslatable, api, field

Parts = dict[Group | Attribute, Expr]

_CONSTANT = re.compile(r"arith::Constant(Float|Index|Int)Op")
_VALUES, _TYPES = list_sort(VALUE), list_sort(TYPE)


class Site(Struct, frozen=True):
    """Where an op is made."""

    builder: Expr
    location: Expr
    # If not, the builder serves only to make what the op needs.
    inserts: bool = True
    # What stands for the op's class, within a class method.
    cls: Expr = ""


def _builders(name: str) -> Expr:
    return api("builders", name)


def create(scope: Scope, sort: Sort, site: Site, arguments: Sequence[Term]) -> Term:
    """`builder.create<X>(location, arguments...)`."""
    op = sort.origin
    if not isinstance(op, Op):
        # A class that only wraps an op, such as `ConstantIntOp`, has builders of its own.
        return _wrapped(scope, sort, site, arguments)
    if _takes_custom(scope, op, arguments) and (
        made := by_custom_builder(scope, op, site, arguments)
    ):
        return made
    parts = _generated(scope, op, arguments, has_types=True)
    if parts is None:
        parts = _generated(scope, op, arguments, has_types=False)
    if parts is None and (made := _collective(scope, op, site, arguments)):
        return made
    if parts is None:
        given = ", ".join(argument.sort.name for argument in arguments)
        raise Untranslatable(f"{op.cpp_name}::build({given})")
    return constructed(scope, op, site, parts)


def _takes_custom(scope: Scope, op: Op, arguments: Sequence[Term]) -> bool:
    """Whether C++ would choose a custom builder over those that ODS writes."""
    if op.skips_default_builders or not op.builders:
        return op.skips_default_builders
    given = [*_leading(scope, "builder", "state"), *arguments]
    chosen = project.choose(scope, custom_builders(scope, op), given)
    if chosen is None:
        return False
    has_types = _fitting(scope, op, arguments, True)
    own = has_types or _fitting(scope, op, arguments, False)
    if own is None:
        return True
    # Of two that seem to fit, C++ cannot call one that needs a cast.
    pairs = ((term, sort.key) for sort, terms in chosen[1].given for term in terms)
    stored = (
        (term, key_of(member.constraint.cpp_type))
        for member, term, _ in own.given
        if isinstance(member, Attribute)
    )
    is_cast, is_own_cast = (_has_downcast(scope, each) for each in (pairs, stored))
    if is_cast != is_own_cast:
        return is_own_cast
    if not has_types:
        return not _is_exactly_generated(scope, op, arguments)
    is_declared = getattr(chosen[0].node, "body", None) is None
    return not own.is_whole or chosen[1].cost - is_declared <= _cost(scope, own)


def _cost(scope: Scope, fit: "_Fit") -> int:
    """Of converting the arguments to the parameters of a builder that ODS writes."""
    pairs = [(t, TYPE if route(scope, t, TYPE) else _TYPES) for t in fit.types]
    for member, term, item in fit.given:
        if isinstance(member, Group):
            pairs.append((term, _sort_of(member, item)))
            continue
        held = member.constraint
        with suppress(Untranslatable):
            spelling = held.cpp_type if term.sort.kind == "attr" else held.return_type
            pairs.append((term, scope.catalog.spelled(spelling)))
    return sum(found[0] for pair in pairs if (found := route(scope, *pair)))


def _has_downcast(scope: Scope, pairs: Iterable[tuple[Term, str]]) -> bool:
    """`pairs` are arguments, each with the name of its parameter's class."""
    return any(
        term.sort.kind == "attr"
        and wanted.endswith("Attr")
        and wanted.rpartition("::")[2]
        not in (b.name.rpartition("::")[2] for b in scope.catalog.lineage(term.sort))
        for term, wanted in pairs
    )


def _is_exactly_generated(scope: Scope, op: Op, arguments: Sequence[Term]) -> bool:
    """C++ prefers ODS's builder for attributes of just their classes to a looser custom one."""
    if op.operands or not set(op.results) <= scope.engine.names.inferred(op):
        return False
    given = [term.sort.key for term in arguments]
    customs = ([key_of(p.cpp_type) for p in each.parameters] for each in op.builders)
    stored = [key_of(attribute.constraint.cpp_type) for attribute in op.attributes]
    return given == stored and given not in customs


def fill(scope: Scope, sort: Sort, arguments: Sequence[Term]) -> Term:
    """`build(builder, state, arguments...)`, as one builder calls another."""
    builder, state, *rest = arguments
    site = Site(builder.expr, field(state.expr, "location"), inserts=False)
    made = create(scope, sort, site, rest)
    scope.emit(Line(call(_builders("absorb"), state.expr, made.expr)))
    return Term("None", VOID)


def class_of(scope: Scope, op: Op) -> Symbol:
    if not scope.engine.names.is_generated(op.dialect):
        raise Untranslatable(f"'{op.name}', whose dialect is not generated")
    return scope.engine.names.class_of(op)


def _inserted(scope: Scope, op: Op, site: Site, made: Expr) -> Term:
    return Term(_placed(site, made), scope.catalog.of(op), "True")


def _placed(site: Site, made: Expr) -> Expr:
    return call(field(site.builder, "insert"), made) if site.inserts else made


def constructed(scope: Scope, op: Op, site: Site, parts: Parts) -> Term:
    """A call of the Python constructor, which must infer the types that `parts` lacks."""
    names = scope.engine.names
    cls, parameters = class_of(scope, op), names.parameters(op)
    lacking = {result for result in op.results if result not in parts}
    if not lacking <= names.inferred(op):
        obstacle = f"the result types of '{op.name}'"
        raise Untranslatable(obstacle, Missing("inference", op.name))
    given: list[Expr] = []
    is_leading = True
    for each in (*op.arguments, *op.results, *op.successors):
        is_leading &= each in op.operands and each in parts and _is_always_there(each)
        if each in parts and each in parameters:
            keyword = "" if is_leading else f"{parameters[each]}="
            given.append(Joined((keyword, parts[each])) if keyword else parts[each])
    return _inserted(scope, op, site, call(cls, *given, location=site.location))


def _is_always_there(member: Group | Attribute) -> bool:
    return isinstance(member, Group) and member.arity is not Arity.OPTIONAL


def _sort_of(group: Group, item: Sort) -> Sort:
    if group.arity is Arity.VARIADIC_OF_VARIADIC:
        return list_sort(list_sort(item))
    return list_sort(item) if group.arity is Arity.VARIADIC else item


def _takes(scope: Scope, member: Group | Attribute, term: Term, item: Sort) -> bool:
    if isinstance(member, Group):
        is_attribute = term.sort.kind == "attr" and TYPE not in scope.catalog.lineage(
            term.sort
        )
        return not is_attribute and bool(route(scope, term, _sort_of(member, item)))
    if term.sort.kind == "attr":
        is_type = TYPE in scope.catalog.lineage(term.sort)
        return not is_type or "TypeAttr" in member.constraint.cpp_type
    if term.sort in (NOTHING, BRACES):
        return True
    return not route(scope, term, _VALUES) and _is_unwrapped(scope, member, term)


def _is_unwrapped(scope: Scope, member: Attribute, term: Term) -> bool:
    """Whether it can be the plain value of the attribute, for all that is known."""
    with suppress(Untranslatable):
        plain = scope.catalog.spelled(member.constraint.return_type)
        are_whole = term.sort.is_whole and plain.is_whole
        return are_whole or term.sort.is_optional or bool(route(scope, term, plain))
    return True


def argument(
    scope: Scope, member: Group | Attribute, term: Term, item: Sort = VALUE
) -> Expr:
    """As the Python constructor takes it."""
    if isinstance(member, Group):
        expr = convert(scope, term, _sort_of(member, item))
        is_optional = member.arity is Arity.OPTIONAL and expr != "None"
        return call(_builders("optional"), expr) if is_optional else expr
    if term.sort == NOTHING or (term.sort == BRACES and not term.parts):
        return "None" if not member.is_required else list_of(())
    if term.sort == BRACES:
        return list_of(part.expr for part in term.parts)
    if route(scope, term, _VALUES):
        raise Untranslatable(f"a conversion from {term.sort} to '{member.name}'")
    is_builtin = key_of(member.constraint.cpp_type) in BUILTIN_CLASSES
    if (
        term.sort.is_whole
        and is_builtin
        and not (member.constraint.enum or term.sort.kind == "enum")
    ):
        return term.expr
    return attribute_argument(member, term.expr)


def attribute_argument(member: Attribute, expr: Expr) -> Expr:
    return call(_builders("required" if member.is_required else "optional"), expr)


def spread(scope: Scope, op: Op, types: Sequence[Term]) -> Parts | None:
    """The types of its results: one for each, or a list of them all."""
    results = op.results
    pairs = list(zip(results, types, strict=False))
    if len(types) == len(results) and all(_takes(scope, *p, TYPE) for p in pairs):
        return {result: argument(scope, result, term, TYPE) for result, term in pairs}
    whole = types[0] if len(types) == 1 else Term("", BRACES, parts=tuple(types))
    if not route(scope, whole, _TYPES):
        return None
    listed = convert(scope, whole, _TYPES)
    if [result.arity for result in results] == [Arity.VARIADIC]:
        return {results[0]: listed}
    is_counted = len(types) in (1, len(results))
    if not is_counted or any(result.arity is not Arity.SINGLE for result in results):
        return None
    held = scope.stable(Term(listed, _TYPES), "types").expr
    return {r: call(api("opaque", "at"), held, str(n)) for n, r in enumerate(results)}


class _Fit(Struct, frozen=True):
    types: Sequence[Term]
    # Each field, with its argument and what a group has items of.
    given: list[tuple[Group | Attribute, Term, Sort]]
    # If not, it leaves off an attribute that has no default, as no builder of fields does.
    is_whole: bool


def _generated(
    scope: Scope, op: Op, arguments: Sequence[Term], has_types: bool
) -> Parts | None:
    fit = _fitting(scope, op, arguments, has_types)
    if fit is None:
        return None
    results = (spread(scope, op, fit.types) if fit.types else None) or {}
    return {each[0]: argument(scope, *each) for each in fit.given} | results


def _fitting(
    scope: Scope, op: Op, arguments: Sequence[Term], has_types: bool
) -> _Fit | None:
    """One of ODS's builders that take each field. Those with defaults may be left off."""
    hidden = {operand.segment_attribute for operand in op.operands}
    fields = [f for f in (*op.arguments, *op.successors) if f.name not in hidden - {""}]
    for count in dict.fromkeys((len(op.results), 1) if has_types else (0,)):
        types, given = arguments[:count], arguments[count:]
        rest = fields[len(given) :]
        if (
            len(types) < count
            or len(given) > len(fields)
            or not all(
                isinstance(each, Attribute) and not each.is_required for each in rest
            )
        ):
            continue
        if any(route(scope, each, _VALUES) and each.sort != BRACES for each in types):
            continue
        triples = [
            (each, term, BLOCK if each in op.successors else VALUE)
            for each, term in zip(fields, given, strict=False)
        ]
        if all(_takes(scope, *triple) for triple in triples):
            with scope.routine.nested():
                if not count or spread(scope.child(), op, types) is not None:
                    is_whole = all(getattr(each, "default", "") for each in rest)
                    return _Fit(types, triples, is_whole)
    return None


def _collective(
    scope: Scope, op: Op, site: Site, arguments: Sequence[Term]
) -> Term | None:
    """By the builder of all result types, all operands and any attributes."""
    entries = scope.catalog.in_table("ArrayRef<NamedAttribute>")
    for sorts in ((_TYPES, _VALUES, entries), (_VALUES, entries)):
        pairs = list(zip(arguments, sorts, strict=False))
        is_counted = len(sorts) - 1 <= len(arguments) <= len(sorts)
        if is_counted and all(route(scope, *pair) for pair in pairs):
            if len(sorts) == 2 and not set(op.results) <= scope.engine.names.inferred(
                op
            ):
                return None
            given = [convert(scope, *pair) for pair in pairs]
            types = ["None"] * (len(sorts) == 2)
            made = call(
                _builders("of_lists"),
                class_of(scope, op),
                site.location,
                *types,
                *given,
            )
            return _inserted(scope, op, site, made)
    return None


# Custom builders.


def by_custom_builder(
    scope: Scope, op: Op, site: Site, arguments: Sequence[Term]
) -> Term | None:
    """None if none takes `arguments`."""
    try:
        return built_by(scope, op, list(custom_builders(scope, op)), site, arguments)
    except Untranslatable:
        if made := _by_row(scope, scope.catalog.of(op), site, arguments):
            return made
        raise


def _wrapped(scope: Scope, sort: Sort, site: Site, arguments: Sequence[Term]) -> Term:
    bases = (base.origin for base in scope.catalog.lineage(sort))
    op = next((base for base in bases if isinstance(base, Op)), None)
    overloads = own_members(scope, sort, "build")
    if op and (made := built_by(scope, op, overloads, site, arguments, sort)):
        return replace(made, sort=sort)
    if made := _by_row(scope, sort, site, arguments):
        return made
    raise Untranslatable(f"{sort.name}::build")


def _by_row(
    scope: Scope, sort: Sort, site: Site, arguments: Sequence[Term]
) -> Term | None:
    """By a builder that the API table has."""
    known = table().find("", f"{sort.key}::build")
    op = sort.origin
    if _CONSTANT.fullmatch(sort.key):
        op = scope.catalog.spelled("mlir::arith::ConstantOp").origin
    if isinstance(op, Op) and known:
        cls, sort = class_of(scope, op), scope.catalog.of(op)
    elif sort.key == "UnrealizedConversionCastOp":
        cls = builtin(sort.key)
    else:
        return None
    state = scope.bound("state")
    scope.routine.frame.names[state] = None
    given = [Term(state, scope.catalog.in_table("OperationState")), *arguments]
    with scope.routine.nested() as block:
        if rows.apply(scope, known, given) is None:
            return None
    scope.emit(Assign(state, call(api("states", "State"), cls, site.location)), *block)
    made = call(_builders("from_state"), cls, state)
    return Term(_placed(site, made), sort, "True")


def _leading(scope: Scope, builder: Expr, state: Expr) -> list[Term]:
    return [
        Term(builder, scope.catalog.in_table("OpBuilder")),
        Term(state, scope.catalog.in_table("OperationState")),
    ]


def built_by(
    scope: Scope,
    op: Op,
    overloads: Sequence[Found],
    site: Site,
    arguments: Sequence[Term],
    owner: Sort | None = None,
) -> Term | None:
    def choose(state: Expr) -> tuple[Found, Match] | None:
        leading = _leading(scope, site.builder, state)
        return project.choose(scope, overloads, [*leading, *arguments])

    if not choose("state"):
        return None
    state = scope.bound("state")
    scope.routine.frame.names[state] = None
    chosen = choose(state)
    assert chosen
    with scope.routine.nested() as block:
        project.call_found(scope, *chosen, owner or scope.catalog.of(op))
    cls = site.cls or class_of(scope, op)
    scope.emit(Assign(state, call(api("states", "State"), cls, site.location)), *block)
    return _inserted(scope, op, site, call(_builders("from_state"), cls, state))


def custom_builders(scope: Scope, op: Op) -> Iterator[Found]:
    """One that ODS only declares has its defaults there, and its body in a C++ file."""
    where = Where(op.cpp_name, op.origin.location.source.path)
    written = own_members(scope, scope.catalog.of(op), "build")
    for index, builder in enumerate(op.builders):
        parameters = _parameters(builder)
        # mlir-tblgen gives the placeholders these names, and bodies use both.
        text = builder.body.replace("odsBuilder", "$_builder").replace(
            "odsState", "$_state"
        )
        body = parse_body(text) if text else None
        node = cpp.Function("build", parameters, cpp.Type("void"), body, is_static=True)
        found = Found(f"{op.cpp_name}::build", node, where, f"#{index}")
        if body is None:
            same = (f for f in written if _same(scope, f, found))
            found = next((_defined(f, node) for f in same), found)
        yield found


def _parameters(builder: Builder) -> tuple[cpp.Parameter, ...]:
    return (
        cpp.Parameter("$_builder", parse_type("::mlir::OpBuilder &")),
        cpp.Parameter("$_state", parse_type("::mlir::OperationState &")),
        *(
            cpp.Parameter(
                name, parse_type(type), parse_expression(default) if default else None
            )
            for name, type, default in builder.parameters
        ),
    )


def _same(scope: Scope, *builders: Found) -> bool:
    """One may spell the type of a parameter by an alias."""

    def spellings(found: Found) -> Iterator[Sort | str]:
        for parameter in getattr(found.node, "parameters", ()):
            try:
                yield scope.catalog.sort(parameter.type, Context(found.scope))
            except Untranslatable:
                yield parameter.type.last_name

    first, second = (list(spellings(found)) for found in builders)
    return first == second


def _defined(found: Found, declared: cpp.Function) -> Found:
    assert isinstance(found.node, cpp.Function)
    pairs = zip(found.node.parameters, declared.parameters, strict=True)
    parameters = tuple(replace(own, default=other.default) for own, other in pairs)
    return replace(
        found, node=replace(found.node, parameters=parameters, is_static=True)
    )
