"""Types and attributes whose storage class, or whose spelling, is written by hand in C++."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...cpp.index import Scope as Where
from ...cpp.parser import parse_expression
from ...ods.model.definitions import Definition
from ...ods.model.dialects import Dialect
from ..python.code import Expr, Line, Symbol, call, string
from .catalog import Context
from .natives import is_users
from .scope import Instance, Scope
from .sorts import ATTR, TYPE, Sort
from .terms import Term, Untranslatable, api

_ALLOCATOR = Term("None", Sort("TypeStorageAllocator"))


class Halves(NamedTuple):
    """The functions by which a dialect reads and writes its types, or its attributes."""

    parse: Expr
    print: Expr


class Handwritten(Struct, frozen=True):
    """A class that the IR keeps as text, and whose parts are in its storage."""

    # Tells its decoded values from those of other classes. The IR never has it.
    spelling: str
    halves: Halves


def dialect_syntax(scope: Scope, definition: Definition) -> Halves | None:
    """For a type that has no mnemonic."""
    catalog = scope.catalog
    if definition.has_mnemonic or not definition.is_type or not catalog.index.has_files:
        return None
    return _halves_for(scope, definition)


def has_other_spellings(scope: Scope, definition: Definition) -> bool:
    """Whether a hand-written parser may make the attribute of more than its mnemonic."""
    if definition.is_type or not scope.catalog.index.has_files:
        return False
    return _halves_for(scope, definition) is not None


def _halves_for(scope: Scope, definition: Definition) -> Halves | None:
    dialects = scope.catalog.model.dialects
    dialect = next(d for d in dialects if d.name == definition.dialect)
    return halves_of(scope, dialect, TYPE if definition.is_type else ATTR)


def class_of(scope: Scope, dialect: Dialect) -> Sort:
    """The one that mlir-tblgen writes, unless C++ has only another, written by hand."""
    catalog, home = scope.catalog, dialect.cpp_namespace.strip(":")
    written = catalog.index.derived_within(home, "Dialect")
    hooks = ("initialize", "parseAttribute", "parseType")
    if (
        len(written) != 1
        or written[0].name == dialect.cpp_name
        or sum(d.cpp_namespace.strip(":") == home for d in catalog.model.dialects) != 1
        or any(
            getattr(found.node, "body", None) is not None
            for hook in hooks
            for found in catalog.index.members(dialect.cpp_name, hook)
        )
    ):
        return catalog.of(dialect)
    return Sort(written[0].name, origin=written[0])


def halves_of(scope: Scope, dialect: Dialect, root: Sort) -> Halves | None:
    catalog = scope.catalog
    parser, printer = map(catalog.in_table, ("AsmParser", "AsmPrinter"))
    parsed = (parser,) if root == TYPE else (parser, TYPE)
    halves, cls = [], class_of(scope, dialect)
    for verb, sorts in (("parse", parsed), ("print", (root, printer))):
        for found in catalog.index.members(cls.name, verb + root.name)[:1]:
            with suppress(Untranslatable):
                instance = Instance(found, sorts, cls)
                halves.append(scope.engine.compile(instance).symbol)
    return Halves(*halves) if len(halves) == 2 else None


def _user_base(sort: Sort) -> cpp.Type | None:
    """`TypeBase<Class, Base, Storage>`, by which a class gets a storage of its own."""
    node = sort.origin.node if isinstance(sort.origin, Found) else None
    bases = node.bases if isinstance(node, cpp.Class) else ()
    return next((b for b in bases if b.last_name in ("TypeBase", "AttrBase")), None)


def is_keyed(scope: Scope, definition: Definition) -> bool:
    """Whether its storage has a class of its own for a key, and not ODS's parameters.

    Those then tell only a part of it, so it counts as hand-written.
    """
    storage = definition.storage_class and storage_of(
        scope, scope.catalog.of(definition)
    )
    if not storage or scope.engine.names.native("cpp_class", definition.cpp_name, ""):
        return False
    with suppress(Untranslatable):
        within = Context(Where(storage.name, scope.where.file))
        key = scope.catalog.sort(cpp.Type("KeyTy"), within)
        return key.kind == "struct" and key.name.startswith(f"{storage.name}::")
    return False


def handwritten(scope: Scope, sort: Sort) -> Handwritten | None:
    """Of a class that no `TypeDef` or `AttrDef` defines, or of a base of such classes."""
    if isinstance(own := sort.origin, Definition) and is_keyed(scope, own):
        halves = _halves_for(scope, own)
        return halves and Handwritten(own.spelling, halves)
    if sort.kind != "attr" or not isinstance(sort.origin, Found):
        return None
    if is_users(scope.engine.names.native("cpp_class", sort.name, scope.namespace)):
        return None
    home, _, name = sort.name.rpartition("::")
    root = TYPE if TYPE in scope.catalog.lineage(sort) else ATTR
    for dialect in scope.catalog.model.dialects:
        if dialect.cpp_namespace.strip(":") == home and (
            halves := halves_of(scope, dialect, root)
        ):
            sigil = "!" if root == TYPE else "#"
            return Handwritten(f"{sigil}{dialect.name}.{name}", halves)
    return None


def is_concrete(sort: Sort) -> bool:
    """One that has a `classof` of its own is only the base of others."""
    members = getattr(getattr(sort.origin, "node", None), "members", ())
    return _user_base(sort) is not None and all(m.name != "classof" for m in members)


def is_instance(subject: Expr, cls: Handwritten) -> Expr:
    test = api("dialect_types", "is_a")
    return call(test, subject, string(cls.spelling), cls.halves.parse)


def storage_of(scope: Scope, sort: Sort) -> Sort | None:
    """The class that `getImpl()` gives, if a C++ file defines it."""
    origin = sort.origin
    if isinstance(origin, Definition) and origin.storage_class:
        type: cpp.TemplateArgument = cpp.Type(origin.storage_class)
        where = Where(origin.cpp_name, scope.where.file)
    elif isinstance(origin, Found):
        base, where = _user_base(sort), replace(origin.scope, file=scope.where.file)
        type = (
            base.arguments[2] if base and base.arguments[2:] else cpp.Type("ImplType")
        )
    else:
        return None
    with suppress(Untranslatable):
        found = scope.catalog.sort(type, Context(where))
        if found.kind == "struct":
            return found
    return None


def implementation(scope: Scope, this: Term, sort: Sort) -> Term | None:
    """`getImpl()` of a hand-written class."""
    storage = storage_of(scope, sort)
    if storage is None or (cls := handwritten(scope, sort)) is None:
        return None
    held = call(api("dialect_types", "storage_of"), this.expr, cls.halves.parse)
    return Term(
        call(Symbol("typing", "cast"), scope.annotation(storage), held), storage
    )


def new_value(scope: Scope, sort: Sort, arguments: Sequence[Term]) -> Term | None:
    """`Base::get` of a hand-written class."""
    has_values = isinstance(sort.origin, Definition) or is_concrete(sort)
    if not has_values or (cls := handwritten(scope, sort)) is None:
        return None
    given = [argument for argument in arguments if not argument.sort.is_erased]
    storage = storage_of(scope, sort)
    if storage is None and given:
        return None
    held = made_of(scope, storage, given).expr if storage else "None"
    options = {"is_mutable": "True"} if storage and is_mutable(scope, storage) else {}
    make = api("dialect_types", "made")
    return Term(
        call(make, string(cls.spelling), held, cls.halves.print, **options), sort
    )


def mutated(scope: Scope, this: Term, arguments: Sequence[Term]) -> Term:
    """`Base::mutate`, by which a parser gives a recursive type its body."""
    storage = storage_of(scope, this.sort)
    if storage is None or (cls := handwritten(scope, this.sort)) is None:
        raise Untranslatable(f"the storage of {this.sort.name}")
    held = call(api("dialect_types", "storage_to_change"), this.expr)
    outcome = scope.stable(
        _of_terms(scope, "$0.mutate({1})", Term(held, storage), _ALLOCATOR, *arguments)
    )
    scope.emit(Line(call(api("dialect_types", "respell"), this.expr, cls.halves.print)))
    return outcome


def made_of(scope: Scope, storage: Sort, parameters: list[Term]) -> Term:
    """By the `construct` that takes them as a key, or else by its constructor."""
    has_key = _has(scope, storage, "getKey")
    key = f"{storage.name}::{'getKey' if has_key else 'KeyTy'}({{1}})"
    if _has(scope, storage, "construct"):
        text = f"{storage.name}::construct($0, {key})"
        return _of_terms(scope, text, _ALLOCATOR, *parameters)
    return scope.engine.construct(storage, parameters, scope)


def is_mutable(scope: Scope, storage: Sort) -> bool:
    return _has(scope, storage, "mutate")


def _has(scope: Scope, storage: Sort, member: str) -> bool:
    return bool(scope.catalog.index.members(storage.name, member, scope.where.file))


def _of_terms(scope: Scope, text: str, *terms: Term) -> Term:
    """C++ in which `$0` is the first term, and `{1}` all the others."""
    inner, names = scope.child(), [f"${index}" for index in range(len(terms))]
    inner.names.update(zip(names, terms, strict=True))
    return inner.term(parse_expression(text.replace("{1}", ", ".join(names[1:]))))
