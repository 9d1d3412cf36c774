"""Looks symbols up in constant time, where xDSL searches the table each time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from xdsl.dialects.builtin import StringAttr, SymbolRefAttr, UnregisteredOp
from xdsl.ir import Operation
from xdsl.traits import SymbolOpInterface, SymbolTable

from .mends import original, replace, shared

VISIBILITIES = ("nested", "private", "public")


class SymbolTables:
    """As MLIR's `SymbolTableCollection`. It does not see later changes to the IR."""

    def __init__(self) -> None:
        self._symbols: dict[Operation, dict[str, Operation]] = {}
        self._tables: dict[Operation, Operation | None] = {}

    def lookup_symbol(
        self, op: Operation, name: str | StringAttr | SymbolRefAttr
    ) -> Operation | None:
        """The symbol in the nearest table, which may be `op` itself."""
        table = self._nearest_table(op)
        while table is not None:
            found = self.lookup_in(table, name)
            # Of an unregistered op, nothing says that it is a table.
            if found is not None or not isinstance(table, UnregisteredOp):
                return found
            table = self._nearest_table(table.parent_op())
        return None

    def lookup_in(
        self, table: Operation, name: str | StringAttr | SymbolRefAttr
    ) -> Operation | None:
        if not isinstance(name, SymbolRefAttr):
            return self._of(table).get(name if isinstance(name, str) else name.data)
        found = self._of(table).get(name.root_reference.data)
        for nested in name.nested_references.data:
            if found is None or not found.has_trait(SymbolTable):
                return None
            found = self._of(found).get(nested.data)
        return found

    def has_table(self, op: Operation) -> bool:
        return self._nearest_table(op.parent_op()) is not None

    def _nearest_table(self, op: Operation | None) -> Operation | None:
        passed = []
        while op is not None and op not in self._tables:
            if op.regions and op.has_trait(SymbolTable):
                self._tables[op] = op
                break
            passed.append(op)
            op = op.parent_op()
        table = None if op is None else self._tables[op]
        self._tables.update(dict.fromkeys(passed, table))
        return table

    def _of(self, table: Operation) -> dict[str, Operation]:
        if table not in self._symbols:
            block = table.regions[0].first_block if table.regions else None
            self._symbols[table] = {
                name.data: op
                for op in (block.ops if block else ())
                if isinstance(name := op.get_attr_or_prop("sym_name"), StringAttr)
            }
        return self._symbols[table]


@shared
class _Unchanging:
    tables = ContextVar[SymbolTables | None]("symbol_tables", default=None)


@contextmanager
def unchanging() -> Iterator[SymbolTables]:
    """While no symbol is added, renamed or erased, all lookups share these tables."""
    outer = _Unchanging.tables.set(tables := SymbolTables())
    try:
        yield tables
    finally:
        _Unchanging.tables.reset(outer)


def current_tables() -> SymbolTables:
    return _Unchanging.tables.get() or SymbolTables()


def _lookup(op: Operation, name: str | StringAttr | SymbolRefAttr) -> Operation | None:
    """xDSL's own search has the last word, where the tables have no symbol."""
    found = (tables := _Unchanging.tables.get()) and tables.lookup_symbol(op, name)
    return found if found and found.get_trait(SymbolOpInterface) else _search(op, name)


_search: Callable[..., Operation | None] = original(SymbolTable, "lookup_symbol")
replace(SymbolTable, "lookup_symbol", staticmethod(_lookup))
