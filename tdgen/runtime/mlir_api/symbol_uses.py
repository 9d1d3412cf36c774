"""Finds and redirects the references to one symbol, across nested tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from xdsl.dialects.builtin import (
    ArrayAttr,
    DictionaryAttr,
    StringAttr,
    SymbolRefAttr,
    UnregisteredOp,
)
from xdsl.ir import Attribute, Operation, ParametrizedAttribute
from xdsl.traits import SymbolTable

from .opaque import Undecided
from .operations import set_attribute
from .regions import ops_where
from .symbols import SymbolUse, nearest_table, path_of, references_in, uses_by

_Path = tuple[StringAttr, ...]


def _paths_to(symbol: Operation) -> dict[Operation | None, _Path]:
    """By each table from which a reference can reach it."""
    paths: dict[Operation | None, _Path] = {}
    path: _Path = ()
    while isinstance(name := symbol.get_attr_or_prop("sym_name"), StringAttr):
        table = symbol.parent_op()
        if table is None or not table.has_trait(SymbolTable):
            break
        symbol = table
        paths[table] = path = (name, *path)
    return paths


def _uses(symbol: Operation, within: Operation) -> list[tuple[SymbolUse, int]] | None:
    """Each with the place of the symbol's name in its reference."""
    paths = _paths_to(symbol)
    found: list[tuple[SymbolUse, int]] = []
    pending = [(within, nearest_table(within.parent_op()))]
    while pending:
        op, table = pending.pop()
        if op.regions and isinstance(op, UnregisteredOp):
            return None
        # MLIR leaves out the attributes of an op that the search starts within.
        if (path := paths.get(table)) and not (op is within and op in paths):
            uses = (u for u in uses_by(op) if path_of(u.reference)[: len(path)] == path)
            found += ((use, len(path) - 1) for use in uses)
        table = op if op.has_trait(SymbolTable, value_if_unregistered=False) else table
        pending += [(inner, table) for r in op.regions for inner in ops_where(r)][::-1]
    return found


def uses_of(symbol: Operation, within: Operation) -> Sequence[SymbolUse] | None:
    """None if an unregistered op has regions, since it may be a table."""
    found = _uses(symbol, within)
    return None if found is None else [use for use, _ in found]


def has_no_use(symbol: Operation, within: Operation) -> bool:
    return _uses(symbol, within) == []


def redirect(symbol: Operation, name: Any, within: Operation) -> bool:
    """Changes all of its uses, or none."""
    if (found := _uses(symbol, within)) is None:
        return False
    by_user: dict[Operation, dict[Attribute, Attribute]] = {}
    for (user, reference), place in found:
        parts = list(path_of(reference))
        parts[place] = name
        by_user.setdefault(user, {})[reference] = SymbolRefAttr(parts[0], parts[1:])
    changes = [
        (user, key, _replaced(value, new))
        for user, new in by_user.items()
        for key, value in (user.properties | user.attributes).items()
    ]
    for change in changes:
        set_attribute(*change)
    return True


def _replaced(value: Any, new: Mapping[Attribute, Attribute]) -> Any:
    if isinstance(value, SymbolRefAttr):
        return new.get(value, value)
    if new.keys().isdisjoint(references_in(value)):
        return value
    if isinstance(value, ArrayAttr):
        return ArrayAttr([_replaced(item, new) for item in value])
    if isinstance(value, DictionaryAttr):
        return DictionaryAttr({k: _replaced(v, new) for k, v in value.data.items()})
    if isinstance(value, ParametrizedAttribute) and not hasattr(value, "_storage"):
        return value.new([_replaced(each, new) for each in value.parameters])
    raise Undecided(f"the reference within {value} cannot be replaced")
