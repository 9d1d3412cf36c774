"""Calls of what a name stands for: a function, a static method or a constructor."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...ods.model.definitions import Definition
from ...ods.model.ops import Op
from ..python.code import Expr, Joined, Symbol, call
from . import definitions, fields, hiding, integers, natives, project, rows, storage
from .builtin_classes import BUILTIN_CLASSES
from .catalog import Context
from .conversions import convert, initial, route
from .emptiness import truth, zero
from .lifetimes import require_passive
from .members import Lookup, without_reporter
from .scope import Scope
from .sorts import BOOL, BRACES, FLOAT, RAW_POINTER, VALUE, Sort, key_of
from .specializations import own_members
from .table import Row, table
from .terms import Missing, Term, Untranslatable, api, field


def qualifier_of(scope: Scope, node: cpp.Name) -> Sort | None:
    """The class that a name is a member of, if its qualifier is one."""
    qualifier = node.name.rpartition("::")[0]
    if qualifier and qualifier not in ("llvm", "std", "mlir"):
        with suppress(Untranslatable):
            return scope.sort(cpp.Type(qualifier, node.scope_arguments))
    return None


def rows_named(scope: Scope, name: str) -> list[Row]:
    if found := table().find("", key_of(name)):
        return found
    names = scope.catalog.index.candidates(name, scope.where)
    return next(filter(None, (table().find("", key_of(n)) for n in names)), [])


def function(scope: Scope, node: cpp.Name, arguments: Sequence[Term]) -> Term:
    name, templates = node.name, node.template_arguments
    last = name.rpartition("::")[2]
    as_member = cpp.Method(node, last, (), templates)
    this = scope.find("this")
    if name in ("Base::get", "Base::getChecked") and scope.owner:
        return stored(
            scope,
            scope.owner,
            without_reporter(scope, arguments) if last != "get" else arguments,
        )
    if name in ("Base::mutate", "mutate") and this and this.sort.kind == "attr":
        return storage.mutated(scope, this, arguments)
    if name.endswith("Uniquer::get") and templates:
        return stored(scope, scope.sort(templates[0]), arguments)
    if name.endswith("ImplicitTerminator::Impl::ensureTerminator") and (
        found := _of_terminating_trait(scope, node, arguments)
    ):
        return found
    if owner := qualifier_of(scope, node):
        is_own = this and owner in scope.catalog.lineage(this.sort)
        lookup = Lookup(scope, owner, this if is_own else None, as_member, arguments)
        if found := lookup.find():
            return found
    elif (
        scope.owner
        and name == last
        and not node.is_global
        and (found := Lookup(scope, scope.owner, this, as_member, arguments).find())
    ):
        return found
    native = natives.helper(scope, name)
    if natives.is_users(native) and (
        found := natives.call_native(scope, native, arguments)
    ):
        return found
    try:
        found = _free(scope, node, arguments) if not owner else None
    except Untranslatable:
        if found := natives.call_native(scope, native, arguments):
            return found
        raise
    if not found or (native and scope.engine.library.gaps(found.expr)):
        found = natives.call_native(scope, native, arguments) or found
    if found := found or _construction(scope, node, arguments):
        return found
    given = ", ".join(argument.sort.name for argument in arguments)
    raise Untranslatable(f"{name}({given})", Missing("helper", name))


def _of_terminating_trait(
    scope: Scope, node: cpp.Name, arguments: Sequence[Term]
) -> Term | None:
    """Of `Trait<Terminator>::Impl<Op>`, a name keeps only the last arguments."""
    named = node.scope_arguments
    owner = scope.sort(named[0]) if named else scope.owner
    if owner is None or not isinstance(owner.origin, Op):
        return None
    return fields.static_member(scope, owner.origin, "ensureTerminator", arguments)


def _free(scope: Scope, node: cpp.Name, arguments: Sequence[Term]) -> Term | None:
    """The table speaks for what is MLIR's, even where the project holds its source."""
    templates, known = node.template_arguments, rows_named(scope, node.name)
    where = replace(scope.where, namespace="") if node.is_global else scope.where
    overloads = list(scope.catalog.index.find(node.name, where))
    if "::" not in node.name:
        overloads += hiding.by_arguments(scope, node.name, arguments)
    own = [found for found in overloads if not hiding.is_mlirs(found)] if known else ()
    is_own = hiding.taking(scope, own, arguments, templates)
    if not is_own and (found := rows.apply(scope, known, arguments, templates)):
        return found
    chosen = project.choose(scope, overloads, arguments, templates)
    is_outdone = is_own and chosen and hiding.is_mlirs(chosen[0])
    if is_outdone and (found := rows.apply(scope, known, arguments, templates)):
        return found
    if chosen and getattr(chosen[0].node, "body", None) is not None:
        return project.call_found(scope, *chosen, _class_around(scope, chosen[0]))
    found = definitions.enum_function(scope, node, arguments)
    if not found and (last := node.name.rpartition("::")[2]).startswith("bitEnum"):
        # Each dialect has its own copy of these.
        return rows.apply(scope, table().find("", last), arguments)
    return found


def _class_around(scope: Scope, found: Found) -> Sort | None:
    """Of a static method that a nested class or a lambda calls without a qualifier."""
    entity = scope.catalog.directory.entity(found.scope.namespace)
    return scope.catalog.of(entity) if entity else None


def stored(scope: Scope, sort: Sort, arguments: Sequence[Term]) -> Term:
    """The `get` that takes each of a type's or an attribute's parameters."""
    found: Term | None = None
    if not isinstance(definition := sort.origin, Definition):
        found = definitions.undefined(scope, sort, arguments)
    elif storage.is_keyed(scope, definition):
        found = storage.new_value(scope, sort, arguments)
    elif matched := definitions.match_parameters(scope, definition, arguments):
        found = definitions.built(scope, definition, matched)
    if found is None:
        raise Untranslatable(f"the storage of {sort.name}")
    return found


def _construction(
    scope: Scope, node: cpp.Name, arguments: Sequence[Term]
) -> Term | None:
    try:
        sort = scope.sort(
            cpp.Type(node.name, node.template_arguments, node.scope_arguments)
        )
    except Untranslatable:
        return None
    # `ToFloatAttr(x)` is a function that nothing defines, though it is named like a class.
    is_known = sort.origin or sort.key in table().classes or sort.key in BUILTIN_CLASSES
    if arguments and sort.kind in ("attr", "op") and not is_known:
        return None
    return construct(scope, sort, arguments)


def construct(scope: Scope, sort: Sort, arguments: Sequence[Term]) -> Term:
    """`T(a, b)` or `T{a, b}`."""
    if sort.is_erased:
        return Term("None", sort)
    only = arguments[0] if len(arguments) == 1 else None
    if only and sort.kind == "struct" and sort in scope.catalog.lineage(only.sort):
        return Term(initial(scope, only, sort), sort)
    if only and only.sort == sort:
        return Term(initial(scope, only, sort), sort, is_small=only.is_small)
    if sort.kind == "struct":
        return _struct(scope, sort, arguments)
    if isinstance(sort.origin, Op) and arguments and _are_values(scope, arguments[0]):
        cls, values = scope.annotation(sort), (each.expr for each in arguments)
        return Term(call(api("inference", "adaptor"), cls, *values), sort)
    if not arguments and not sort.is_open:
        return Term(zero(scope, sort), sort)
    for base in scope.catalog.lineage(sort) if not sort.kind else (sort,):
        if found := rows.apply(
            scope, table().find("", base.key), arguments, base.items
        ):
            return found if sort.is_open else replace(found, sort=sort)
    is_single = sort.name == "tuple" and len(sort.items) == 1
    if only and not (sort.is_open or is_single):
        return cast(scope, only, sort)
    braces = Term("", BRACES, parts=tuple(arguments))
    if sort.name == "tuple":
        items = tuple(argument.sort for argument in arguments)
        sort = replace(sort, items=items) if sort.is_open or not sort.items else sort
        return Term(convert(scope, braces, sort), sort)
    given = ", ".join(argument.sort.name for argument in arguments)
    raise Untranslatable(f"{sort.name}({given})", Missing("helper", sort.name))


def _are_values(scope: Scope, term: Term) -> bool:
    """Given the operands of an op, its class stands for its adaptor."""
    listed = scope.catalog.base(term.sort, "ArrayRef")
    return listed is not None and listed.item == VALUE


def cast(scope: Scope, term: Term, sort: Sort) -> Term:
    """`static_cast`."""
    if sort == BOOL:
        return Term(truth(scope, term), sort)
    if RAW_POINTER in (sort, term.sort):
        typed = call(Symbol("typing", "cast"), scope.annotation(sort), term.expr)
        return Term(typed, sort)
    if sort.kind == "enum" and term.sort.is_whole:
        return Term(_as_enum(scope, term, sort), sort)
    if sort.kind == "attr" and term.sort.kind == "op":
        sort = replace(sort, kind="op")
    if not route(scope, term, sort) and sort.is_list and term.sort.is_optional:
        term = replace(term, sort=term.sort.item)
    if sort.name == "complex" and term.sort.name != "complex":
        return construct(scope, sort, [term, Term("0.0", FLOAT)])
    is_small = sort.kind == "int" and integers.is_small(term)
    return Term(initial(scope, term, sort), sort, is_small=is_small)


def _as_enum(scope: Scope, term: Term, enum: Sort) -> Expr:
    """One that names the type of its values wraps as that does."""
    if isinstance(found := enum.origin, Found) and (
        base := getattr(found.node, "base", None)
    ):
        return initial(scope, term, scope.catalog.sort(base, Context(found.scope)))
    return term.expr


def _struct(scope: Scope, sort: Sort, arguments: Sequence[Term]) -> Term:
    require_passive(scope, sort)
    constructors = own_members(scope, sort, sort.name.rpartition("::")[2])
    chosen = project.choose(scope, constructors, arguments, (), sort)
    if chosen and getattr(chosen[0].node, "body", None) is not None:
        return project.call_found(scope, *chosen, sort)
    node = sort.origin.node if isinstance(sort.origin, Found) else None
    assert isinstance(node, cpp.Class)
    names = [
        m.name for m in node.members if isinstance(m, cpp.Variable) and not m.is_static
    ]
    given: dict[str, Term] = {}
    parent = next(
        (b for b in scope.catalog.lineage(sort)[1:] if b.kind == "struct"), None
    )
    if parent and arguments and not constructors:
        first, *others = arguments
        if first.sort == BRACES or scope.catalog.base(first.sort, parent.key):
            given = inherited_fields(scope, parent, initial(scope, first, parent))
            arguments = others
        else:
            # The braces around the base's members may be left out.
            names = [*scope.engine.library.struct(parent).fields, *names]
    elif arguments and (constructors or node.bases):
        raise Untranslatable(f"a constructor of {sort.name}")
    if len(arguments) > len(names):
        raise Untranslatable(f"a constructor of {sort.name}")
    given.update(zip(names, arguments, strict=False))
    return Term(with_fields(scope, sort, given), sort)


def inherited_fields(scope: Scope, base: Sort, value: Expr) -> dict[str, Term]:
    """Each member of `value`, which is the part of a new struct that its base holds."""
    whole = scope.declare("inherited", base, value).expr
    members = scope.engine.library.struct(base).fields.items()
    return {name: Term(field(whole, own), held) for name, (own, held, _) in members}


def with_fields(scope: Scope, sort: Sort, given: dict[str, Term]) -> Expr:
    """A new struct, whose other members have their defaults."""
    struct = scope.engine.library.struct(sort)
    home = scope.child()
    home.where, home.names = struct.where, {}
    values: list[Expr] = []
    for name, (accessor, held, node) in struct.fields.items():
        term = given.get(name) or (node.value and home.term(node.value))
        is_shared = node.type.is_reference or node.type.pointers
        if term:
            value = (
                convert(scope, term, held) if is_shared else initial(scope, term, held)
            )
        else:
            value = "None" if is_shared else zero(scope, held)
        values.append(Joined((f"{accessor}=", value)))
    return call(struct.symbol, *values)
