"""`isa`, `cast` and `hasTrait`: whether a type, an attribute or an op is of a class."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...ods.model.definitions import Definition
from ...ods.model.dialects import Dialect
from ...ods.model.enums import EnumDef
from ...ods.model.interfaces import Interface
from ...ods.model.ops import Op
from ...support.diagnostics import TdgenError
from ..natives.lookup import Native
from ..python import code
from ..python.code import Bracketed, Expr, Symbol, call, lambda_, member, string
from ..python.names import snake_case
from ..symbols import ATTRIBUTE
from . import upstream
from .attached import models_of
from .builtin_classes import BUILTIN_CLASSES
from .catalog import UNBUILT
from .conditions import ALWAYS, NEVER, Condition, all_of, any_of, membership
from .directory import Implementers
from .downcasts import downcast, taken_as
from .emptiness import null, truth
from .natives import is_users
from .scope import Instance, Scope
from .sorts import ATTR, OP, TYPE, Sort, unpacked
from .storage import (
    dialect_syntax,
    handwritten,
    has_other_spellings,
    is_concrete,
    is_instance,
)
from .table import table
from .templates import Filler
from .terms import (
    Missing,
    Term,
    Untranslatable,
    api,
    attributes,
    chain,
    choice,
    opaque,
    operations,
    pieces,
    python,
)

_ATTACHED = "._runtime.dialects.builtin.attached"
_DECLARES = Symbol(_ATTACHED, "declares")
_MAY_IMPLEMENT = Symbol(_ATTACHED, "may_implement")

# The traits and interfaces of `builtin.module`, which no input needs to define.
_OF_MODULE = (
    """AffineScope IsolatedFromAbove NoRegionArguments NoTerminator OpAsmOpInterface
    RegionKindInterface SingleBlock SymbolOpInterface SymbolTable""".split()
)

# The traits of MLIR's that an op has only if its definition lists them.
_LISTED = re.compile(r"OpTrait::(?!Variadic|OneTyped|OpInvariants|SingleBlock)\w+")
_COUNTING = re.compile(
    r"(?:mlir::)?OpTrait::(Zero|One|N)(Operand|Result|Region|Successor)s?(?:::Impl)?"
)


def class_named(scope: Scope, type: cpp.TemplateArgument) -> Sort:
    """One that nothing defines may yet have a native."""
    try:
        return scope.sort(type)
    except Untranslatable:
        if not isinstance(type, cpp.Type):
            raise
        return _listed_by_macro(scope, type.name) or Sort(type.name, kind="attr")


def _listed_by_macro(scope: Scope, name: str, *outer: str) -> Sort | None:
    """After `#define LOOPS ForOp, WhileOp`, the name stands for a pack."""
    found = scope.catalog.index.find(name, scope.where)
    value = getattr(found[0].node, "value", None) if found else None
    parts: list[cpp.Expression | None] = []
    while isinstance(value, cpp.Binary) and value.operator == ",":
        parts.append(value.left)
        value = value.right
    names = [part for part in (*parts, value) if isinstance(part, cpp.Name)]
    if not parts or len(names) <= len(parts):
        return None
    if name in outer:
        raise Untranslatable(f"the macro {name}, which names itself")
    sorts = (
        _listed_by_macro(scope, n.name, name, *outer)
        or class_named(scope, cpp.Type(n.name, n.template_arguments, n.scope_arguments))
        for n in names
    )
    return Sort("pack", tuple(unpacked(sorts)))


def isa(scope: Scope, subject: Term, sort: Sort) -> Condition:
    expr = subject.expr
    if sort.name == "pack":
        return any_of(isa(scope, subject, option) for option in sort.items)
    if sort.kind == "attr" and subject.sort.kind == "op":
        sort = replace(sort, kind="op")
    if sort.kind == "attr" and subject.sort.kind != "attr":
        if subject.sort.is_optional or subject.sort.kind or subject.sort.is_list:
            raise Untranslatable(f"a cast of {subject.sort}")
        # It is a union, such as `OpFoldResult`.
        is_attribute = Condition(python("isinstance", expr, ATTRIBUTE))
        return all_of([is_attribute, isa(scope, Term(expr, ATTR), sort)])
    if sort in (ATTR, TYPE, OP):
        return ALWAYS
    for row in table().find(sort.key, "classof"):
        return Condition(Filler({"self": expr}).text(row.body))
    if sort.key == "TypedValue":
        return isa(scope, Term(member(expr, "type"), TYPE), sort.item)
    if scope.catalog.base(sort, "Dialect") and (name := dialect_name(scope, sort)):
        return Condition(chain("==", expr, string(name)))
    found = (
        _is_op(scope, expr, sort) if sort.kind == "op" else _is_attr(scope, expr, sort)
    )
    if found := found or _by_classof(scope, subject, sort):
        return found
    raise Untranslatable(f"the class {sort.name}", Missing("isa", sort.name))


def dialect_name(scope: Scope, sort: Sort) -> str | None:
    if isinstance(sort.origin, Dialect):
        return sort.origin.name
    # A class that is written by hand stands in its dialect's namespace.
    home, dialects = sort.name.rpartition("::")[0], scope.catalog.model.dialects
    named = [d.name for d in dialects if d.cpp_namespace.strip(":") == home]
    return named[0] if len(named) == 1 else None


def _is_op(scope: Scope, subject: Expr, sort: Sort) -> Condition | None:
    if cls := scope.engine.library.op_class(sort):
        return Condition(python("isinstance", subject, cls))
    if isinstance(sort.origin, Op):
        return Condition(
            call(operations("is_named"), subject, string(sort.origin.name))
        )
    if isinstance(sort.origin, Interface) and not sort.origin.class_of:
        return _op_has(scope, subject, sort.name)
    for row in table().find(f"{UNBUILT}::{sort.key}", "classof"):
        return Condition(Filler({"self": subject}).text(row.body))
    if sort.origin is None and (name := upstream.squashed_name(sort.key)):
        return Condition(call(api("op_names", "is_like"), subject, string(name)))
    is_unlisted = sort.origin is None and sort.name.endswith("OpInterface")
    if is_unlisted and not scope.catalog.index.has_external_model(sort.name):
        # No input includes it, so none of their ops has it.
        return _op_has(scope, subject, sort.name)
    return None


def _op_has(scope: Scope, subject: Expr, name: str) -> Condition:
    """A function lists the ops that have the trait or interface, since they may be many."""
    library = scope.engine.library
    if name not in library.tests:
        short = snake_case(name.rpartition("::")[2])
        library.tests[name] = symbol = scope.engine.names.claim("", f"has_{short}")
        names = [*map(string, scope.catalog.directory.implementers(name, _op_names))]
        names += [string("builtin.module")] * (name.rpartition("::")[2] in _OF_MODULE)
        known = " ".join(dialect.name for dialect in scope.catalog.model.dialects)
        test = call(operations("is_one_of"), "op", *names, dialects=string(known))
        parameter = code.Parameter("op", scope.annotation(OP))
        body, doc = [code.Line(test, "return")], f"Whether the op has `{name}`."
        library.define(
            symbol, code.Function(symbol.name, [parameter], "bool", body, doc=doc)
        )
    return Condition(call(library.tests[name], subject))


def _is_attr(scope: Scope, subject: Expr, sort: Sort) -> Condition | None:
    origin = sort.origin
    if origin is None and sort.key in BUILTIN_CLASSES:
        known = BUILTIN_CLASSES[sort.key].holds_for(subject)
        # The runtime knows shaped types by their class.
        names = (
            [] if sort.key == "ShapedType" else _spellings(scope, f"mlir::{sort.key}")
        )
        return any_of([known, _is_named(subject, names)]) if names else known
    if isinstance(origin, Interface):
        record, whole = scope.engine.names.record_of(origin), Term(subject, ATTR)
        sure = [isa(scope, whole, m.subject) for m in models_of(scope.catalog, origin)]
        return any_of([*sure, _implements(scope, subject, origin.cpp_name, record)])
    if isinstance(origin, Definition):
        return is_defined(scope, subject, origin)
    if isinstance(origin, EnumDef):
        return _is_stored_enum(subject, origin)
    native = _native_test(scope, subject, sort.name)
    if not (is_concrete(sort) and (cls := handwritten(scope, sort))):
        return native
    if native is None:
        return Condition(is_instance(subject, cls))
    # What translated C++ has just made is not yet spelled as the IR spells it.
    return any_of([native, _is_named(subject, [cls.spelling])])


def _by_classof(scope: Scope, subject: Term, sort: Sort) -> Condition | None:
    if isinstance(sort.origin, Found):
        for found in scope.catalog.index.members(
            sort.name, "classof", scope.where.file
        ):
            if found.scope.namespace == sort.name:
                root = OP if subject.sort.kind == "op" else scope.catalog.root(sort)
                test = scope.engine.compile(Instance(found, (root,), sort))
                return Condition(call(test.symbol, subject.expr))
    return None


def has_trait(scope: Scope, subject: Term, trait: cpp.TemplateArgument) -> Condition:
    if not isinstance(trait, cpp.Type):
        raise Untranslatable(f"the trait {trait}")
    if subject.sort.key == "OperationName":
        subject = Term(call(api("op_names", "blank_op"), subject.expr, "__name__"), OP)
    if subject.sort.kind == "op" and (counted := _counts(subject.expr, trait)):
        return counted
    if trait.scope_arguments:
        raise Untranslatable(f"the trait {trait}")
    short = trait.name.removeprefix("mlir::")
    if short in BUILTIN_CLASSES:
        return isa(scope, subject, Sort(short, kind="attr"))
    for key in (short, f"OpTrait::{short}"):
        for row in table().find(key, "classof"):
            return Condition(Filler({"self": subject.expr}).text(row.body))
    name = scope.catalog.directory.trait_named(trait.name, scope.namespace)
    if name is None:
        meant = scope.catalog.index.candidates(trait.name, scope.where)
        named = scope.catalog.directory.trait_named
        name = next((each for each in meant if named(each, "") == each), None)
    if subject.sort.kind != "op":
        return _implements(scope, subject.expr, name or trait.name)
    if name is None and _LISTED.fullmatch(short):
        # It is MLIR's, and none of the ops that are defined has it.
        name = f"mlir::{short}"
    if name is None:
        raise Untranslatable(f"the trait {trait}")
    if isinstance(op := subject.sort.origin, Op):
        names = (getattr(each, "cpp_name", "") for each in op.traits)
        return ALWAYS if name in names else NEVER
    return _op_has(scope, subject.expr, name)


def _counts(op: Expr, trait: cpp.Type) -> Condition | None:
    """`OneResult`, `NOperands<2>::Impl` and their kin, which no definition lists."""
    if not (match := _COUNTING.fullmatch(trait.name)):
        return None
    count = {"Zero": 0, "One": 1}.get(match[1])
    if count is None:
        count = next((getattr(a, "value", None) for a in trait.scope_arguments), None)
    if not isinstance(count, int):
        return None
    kind = string(f"{match[2].lower()}s")
    return Condition(call(api("op_names", "always_has"), op, kind, str(count)))


def _spellings(scope: Scope, trait: str) -> list[str]:
    return scope.catalog.directory.implementers(trait, _definition_spellings)


def _op_names(having: Implementers) -> list[str]:
    return [each.name for each in having if isinstance(each, Op)]


def _definition_spellings(having: Implementers) -> list[str]:
    return [each.spelling for each in having if isinstance(each, Definition)]


def _native_test(scope: Scope, subject: Expr, name: str) -> Condition | None:
    find = scope.engine.names.native
    if (test := find("isa", name, scope.namespace)) and test.symbol:
        return Condition(call(test.symbol, subject))
    if cls := find("cpp_class", name, scope.namespace):
        return _is_native_class(scope, subject, cls)
    if tie := find("named", name, scope.namespace):
        for spelled in tie.arguments:
            if not spelled.startswith(("!", "#")):
                message = (
                    f"'{spelled}' names an op; write '!{spelled}' for a type or"
                    f" '#{spelled}' for an attribute"
                )
                raise TdgenError(message, tie.location)
        return _is_named(subject, tie.arguments)
    return None


def _implements(scope: Scope, subject: Expr, name: str, record: str = "") -> Condition:
    """A native supplies the types to which C++ attaches an interface from outside."""
    attached, names = _native_test(scope, subject, name), _spellings(scope, name)
    if not (attached or names or record):
        raise Untranslatable(f"the class {name}", Missing("isa", name))
    options: dict[str, Expr] = {"record": string(record)} if record else {}

    def declared(test: Symbol) -> Expr:
        return call(test, subject, *map(string, names), **options)

    # The user's native knows what their C++ attaches, and a shipped one does not.
    is_told = is_users(scope.engine.names.native("isa", name, scope.namespace))
    is_open = not is_told and scope.catalog.index.has_external_model(name)
    if is_open:
        options["is_open"] = "True"
    if attached:
        return any_of([attached, Condition(declared(_DECLARES))])
    if names and not is_open:
        return Condition(declared(opaque("implements")))
    return Condition(declared(_MAY_IMPLEMENT), (Missing("isa", name),))


def is_defined(scope: Scope, subject: Expr, definition: Definition) -> Condition:
    cls = scope.engine.names.class_of(definition)
    if definition.is_struct:
        narrows = {subject: BUILTIN_CLASSES["DictionaryAttr"].classes}
        return Condition(call(member(cls, "matches"), subject), (), narrows)
    if definition.has_mnemonic:
        if has_other_spellings(scope, definition):
            return Condition(
                call(opaque("means"), subject, string(definition.spelling))
            )
        condition = _is_named(subject, [definition.spelling])
        return _narrowed(scope, condition, subject, cls, definition.dialect)
    native = _native_test(scope, subject, definition.cpp_name)
    if native is None and (halves := dialect_syntax(scope, definition)):
        is_a = api("dialect_types", "is_a")
        return Condition(call(is_a, subject, string(definition.spelling), halves.parse))
    own = string(definition.spelling)
    if native and scope.catalog.index.has_files and own not in str(native.expr):
        # What translated C++ has just made is not yet spelled as the IR spells it.
        return any_of([native, _is_named(subject, [definition.spelling])])
    test = call(opaque("may_be"), subject, string(definition.spelling))
    unsure = Condition(test, (Missing("isa", definition.cpp_name),))
    return native or unsure


def _is_native_class(scope: Scope, subject: Expr, native: Native) -> Condition:
    assert native.symbol
    if native.mlir_name is None:
        return Condition(python("isinstance", subject, native.symbol))
    sigil = "#" if native.name.endswith(("Attr", "Attribute")) else "!"
    condition = _is_named(subject, [sigil + native.mlir_name])
    dialect = native.mlir_name.partition(".")[0]
    return _narrowed(scope, condition, subject, native.symbol, dialect)


def _narrowed(
    scope: Scope, test: Condition, subject: Expr, cls: Expr, dialect: str
) -> Condition:
    """A dialect that was left out may well be xDSL's, with classes of its own."""
    is_left_out = not scope.engine.names.is_generated(dialect) and any(
        other.name == dialect for other in scope.catalog.model.dialects
    )
    return test if is_left_out else replace(test, narrows={subject: (cls,)})


def _is_named(subject: Expr, names: Sequence[str]) -> Condition:
    return Condition(membership(call(opaque("ir_name"), subject), map(string, names)))


def _is_stored_enum(subject: Expr, enum: EnumDef) -> Condition:
    values = sorted({case.value % (1 << enum.width) for case in enum.cases})
    cases: Expr = Bracketed("", "{}", tuple(map(str, values)))
    if enum.is_bit_enum:
        bits = 0
        for value in values:
            bits |= value
        cases = f"0x{bits:X}"
    elif values == list(range(len(values))):
        cases = python("range", str(len(values)))
    test = attributes("is_bit_enum" if enum.is_bit_enum else "is_enum")
    narrows = {subject: BUILTIN_CLASSES["IntegerAttr"].classes}
    return Condition(call(test, subject, str(enum.width), cases), (), narrows)


def test_of(scope: Scope, sort: Sort) -> Expr:
    """A function that tests for `sort`."""
    first = sort.item if sort.name == "pack" else sort
    root = scope.catalog.root(first)
    name = scope.child().bound("op" if root == OP else "each")
    match test := isa(scope, Term(name, root), sort).expr:
        case Bracketed(Symbol() as function, "()", (only,)) if only == name:
            return function
    return lambda_(name, test)


def cast(scope: Scope, subject: Term, sort: Sort) -> Term:
    """C++ asserts that it is of the class, so Python need not ask."""
    if sort.kind == "attr" and subject.sort.kind == "op":
        sort = replace(sort, kind="op")
    if sort.kind == subject.sort.kind == "attr" or sort == subject.sort:
        return Term(subject.expr, sort, subject.presence)
    if sort.kind == subject.sort.kind == "op":
        return Term(downcast(scope, subject.expr, sort), sort)
    return Term(taken_as(scope.annotation(sort), subject.expr), sort)


def dyn_cast(scope: Scope, subject: Term, sort: Sort) -> Term:
    if sort in scope.catalog.lineage(subject.sort):
        return Term(subject.expr, sort, truth(scope, subject))
    subject = scope.stable(subject)
    holds, sort = isa(scope, subject, sort).expr, cast(scope, subject, sort).sort
    if isinstance(subject.expr, str) or sort.kind != subject.sort.kind or not sort.kind:
        is_narrowed = isinstance(holds, Bracketed) and holds.head == Symbol(
            "builtins", "isinstance"
        )
        is_narrowed &= not any(isinstance(p, Bracketed) for p in pieces(subject.expr))
        kept = (
            subject
            if is_narrowed and sort.kind != "attr"
            else cast(scope, subject, sort)
        )
        return Term(choice(holds, kept.expr, null(scope, sort)), sort, holds)
    if cls := scope.engine.library.op_class(sort):
        return Term(call(operations("instance"), subject.expr, cls), sort, holds)
    function = attributes("only_if") if sort.kind == "attr" else operations("op_if")
    return Term(call(function, subject.expr, test_of(scope, sort)), sort, holds)
