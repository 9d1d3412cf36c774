"""MLIR's symbols. A lookup that is given no tables reads the IR as it is now."""

from typing import Any, NamedTuple

from xdsl.dialects.builtin import StringAttr, SymbolRefAttr, UnregisteredOp
from xdsl.ir import Attribute, Operation, Region
from xdsl.traits import SymbolOpInterface, SymbolTable

from ..compat import printing
from ..compat.symbols import VISIBILITIES, SymbolTables, current_tables
from .opaque import NULL, Undecided
from .operations import set_attribute
from .regions import ops_where
from .walks import walk_parts


def is_symbol(op: Operation | None) -> bool:
    return (
        op is not None
        and op.has_trait(SymbolOpInterface, value_if_unregistered=False)
        and op.get_attr_or_prop("sym_name") is not None
    )


def visibility(op: Operation) -> str:
    stated = op.get_attr_or_prop("sym_visibility")
    return stated.data if isinstance(stated, StringAttr) else "public"


def set_visibility(op: Operation, word: str) -> None:
    if word not in VISIBILITIES:
        raise ValueError(f"a symbol is 'public', 'private' or 'nested', not {word!r}")
    set_attribute(op, "sym_visibility", NULL if word == "public" else StringAttr(word))


def nearest_table(op: Operation | None) -> Operation | None:
    while op is not None and not (op.regions and op.has_trait(SymbolTable)):
        op = op.parent_op()
    return op


def nearest(op: Operation, name: Any, tables: SymbolTables | None = None) -> Any:
    return (tables or current_tables()).lookup_symbol(op, name)


def within(table: Operation, name: Any, tables: SymbolTables | None = None) -> Any:
    return (tables or current_tables()).lookup_in(table, name)


def path_of(reference: SymbolRefAttr) -> tuple[StringAttr, ...]:
    return reference.root_reference, *reference.nested_references


def follow(table: Operation, name: Attribute, path: list[Operation]) -> bool:
    """Adds the op of each part of a nested reference, and tells whether all are there."""
    assert isinstance(name, SymbolRefAttr)
    for part in path_of(name):
        if (table := within(table, part)) is None:
            return False
        path.append(table)
    return True


class SymbolUse(NamedTuple):
    user: Operation
    reference: SymbolRefAttr


def references_in(attribute: Attribute) -> list[SymbolRefAttr]:
    references: list[SymbolRefAttr] = []
    try:
        walk_parts(attribute, references.append, _is_reference)
    except Undecided:
        # A part is kept as text, in which a reference would show.
        if references or "@" in printing.abridger().text_of(attribute):
            raise
    return references


def uses_by(op: Operation) -> list[SymbolUse]:
    attributes = (op.properties | op.attributes).values()
    return [SymbolUse(op, each) for a in attributes for each in references_in(a)]


def uses_in(*regions: Region) -> list[SymbolUse]:
    """Each reference to a symbol, nested tables aside."""
    found: list[SymbolUse] = []
    pending = [op for region in regions for op in ops_where(region)][::-1]
    while pending:
        found += uses_by(op := pending.pop())
        if op.regions and isinstance(op, UnregisteredOp):
            raise Undecided(f"'{op.op_name.data}' may be a symbol table")
        if not op.has_trait(SymbolTable, value_if_unregistered=False):
            pending += [inner for r in op.regions for inner in ops_where(r)][::-1]
    return found


def is_unused(name: str, within: Operation) -> bool:
    uses = uses_in(*within.regions)
    return all(use.reference.root_reference.data != name for use in uses)


def _is_reference(attribute: Attribute) -> bool:
    return isinstance(attribute, SymbolRefAttr)


def is_unused_in(symbol: Operation, within: Region) -> bool:
    """A reference to any symbol of its name counts as a use."""
    name, table = symbol.get_attr_or_prop("sym_name"), symbol.parent_op()
    if table is None or not isinstance(name, StringAttr):
        raise Undecided(f"'{symbol.name}' is no symbol")
    regions = [within, *table.regions] if within.is_ancestor(table) else [within]
    return not any(name in path_of(use.reference) for use in uses_in(*regions))
