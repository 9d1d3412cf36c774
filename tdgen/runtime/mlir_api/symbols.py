"""MLIR's symbols. A lookup that is given no tables reads the IR as it is now."""

from typing import Any

from xdsl.dialects.builtin import StringAttr, SymbolRefAttr
from xdsl.ir import Attribute, Operation
from xdsl.traits import SymbolOpInterface, SymbolTable

from ..compat.symbols import SymbolTables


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
