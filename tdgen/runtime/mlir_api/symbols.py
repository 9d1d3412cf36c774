"""MLIR's symbols. A lookup that is given no tables reads the IR as it is now."""

from functools import partial
from typing import Any

from xdsl.dialects.builtin import StringAttr, SymbolRefAttr, UnregisteredOp
from xdsl.ir import Attribute, Operation
from xdsl.traits import SymbolOpInterface, SymbolTable

from ..compat.symbols import SymbolTables
from .opaque import Undecided
from .regions import INTERRUPT, ops_where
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


def nearest_table(op: Operation | None) -> Operation | None:
    while op is not None and not (op.regions and op.has_trait(SymbolTable)):
        op = op.parent_op()
    return op


def nearest(op: Operation, name: Any, tables: SymbolTables | None = None) -> Any:
    return (tables or SymbolTables()).lookup_symbol(op, name)


def within(table: Operation, name: Any, tables: SymbolTables | None = None) -> Any:
    return (tables or SymbolTables()).lookup_in(table, name)


def follow(table: Operation, name: Attribute, path: list[Operation]) -> bool:
    """Adds the op of each part of a nested reference, and tells whether all are there."""
    assert isinstance(name, SymbolRefAttr)
    for part in (name.root_reference, *name.nested_references):
        if (table := within(table, part)) is None:
            return False
        path.append(table)
    return True


def is_unused(name: str, within: Operation) -> bool:
    """Whether no op inside `within` refers to the symbol, nested tables aside."""
    pending = [op for region in within.regions for op in ops_where(region)]
    while pending:
        op = pending.pop()
        if any(map(partial(_refers, name), (op.properties | op.attributes).values())):
            return False
        if op.regions and isinstance(op, UnregisteredOp):
            raise Undecided(f"'{op.op_name.data}' may be a symbol table")
        if not op.has_trait(SymbolTable, value_if_unregistered=False):
            pending += (inner for region in op.regions for inner in ops_where(region))
    return True


def _refers(name: str, attribute: Attribute) -> bool:
    def is_it(part: Attribute) -> bool:
        return isinstance(part, SymbolRefAttr) and part.root_reference.data == name

    return walk_parts(attribute, lambda _: INTERRUPT, is_it) is INTERRUPT
