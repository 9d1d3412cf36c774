"""Types whose storage class, or whose spelling, is written by hand in C++."""

from contextlib import suppress

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...cpp.index import Scope as Where
from ...cpp.parser import parse_expression
from ...ods.model.definitions import Definition
from ..python.code import Expr
from .catalog import Context
from .scope import Instance, Scope
from .sorts import TYPE, Sort
from .terms import Term, Untranslatable


def dialect_syntax(scope: Scope, definition: Definition) -> tuple[Expr, Expr] | None:
    """The dialect's `parseType` and `printType`, for a type that has no mnemonic."""
    catalog = scope.catalog
    if definition.has_mnemonic or not definition.is_type or not catalog.index.has_files:
        return None
    dialect = next(d for d in catalog.model.dialects if d.name == definition.dialect)
    parser, printer = map(catalog.in_table, ("AsmParser", "AsmPrinter"))
    halves = []
    for name, sorts in (("parseType", (parser,)), ("printType", (TYPE, printer))):
        for found in catalog.index.members(dialect.cpp_name, name)[:1]:
            with suppress(Untranslatable):
                instance = Instance(found, sorts, catalog.of(dialect))
                halves.append(scope.engine.compile(instance).symbol)
    return (halves[0], halves[1]) if len(halves) == 2 else None


def storage_of(scope: Scope, sort: Sort) -> Sort | None:
    """The class that `getImpl()` gives, if a C++ file defines it."""
    origin = sort.origin
    named: list[tuple[cpp.TemplateArgument, Where]] = []
    if isinstance(origin, Definition) and origin.storage_class:
        where = Where(origin.cpp_name, scope.where.file)
        named = [(cpp.Type(origin.storage_class), where)]
    elif isinstance(origin, Found) and isinstance(origin.node, cpp.Class):
        where = origin.scope._replace(file=scope.where.file)
        bases = (
            b for b in origin.node.bases if b.last_name in ("TypeBase", "AttrBase")
        )
        named = [
            (argument, where) for base in bases for argument in base.arguments[2:3]
        ]
    for type, where in named:
        with suppress(Untranslatable):
            if (found := scope.catalog.sort(type, Context(where))).kind == "struct":
                return found
    return None


def made_of(scope: Scope, storage: Sort, parameters: list[Term]) -> Term:
    """By its constructor, or else by the `construct` that takes them as a key."""
    with suppress(Untranslatable):
        return scope.engine.construct(storage, parameters, scope)
    inner, names = scope.child(), [f"${index}" for index in range(len(parameters))]
    inner.names.update(zip(names, parameters, strict=True))
    inner.names["$_allocator"] = Term("None", Sort("TypeStorageAllocator"))
    key = f"{{{', '.join(names)}}}"
    return inner.term(
        parse_expression(f"{storage.name}::construct($_allocator, {key})")
    )
