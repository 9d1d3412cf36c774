"""Prints what surrounds the ops of a whole text: aliases before them, resources after."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from xdsl.dialect_interfaces.op_asm import OpAsmDialectInterface
from xdsl.dialects.builtin import Builtin
from xdsl.ir import Dialect, Operation
from xdsl.printer import Printer

from ..builtin.resources import ResourceHandle, Sections
from ..builtin.texts import ABRIDGED
from ..garbage import uncollected
from ..mends import reopen
from .attributes import spelled_name
from .operations import Operations

_DIALECTS = "dialect_resources"


@reopen(Printer)
class Files(Operations):
    @cached_property
    def handles(self) -> dict[tuple[str, str], str]:
        """By dialect and printed name, the handle of each resource that is referred to."""
        return {}

    def print_resource_handle(self, dialect: str, handle: str) -> None:
        """Those of two texts may have one name."""
        if self.abridges:
            return self.print_string(f"{ABRIDGED}{id(handle)}")
        name, number = str(handle), 0
        while self.handles.setdefault((dialect, name), handle) != handle:
            number += 1
            name = f"{handle}_{number}"
        return self.print_string(spelled_name(name))

    def print_file(self, op: Operation, dialects: Iterable[Dialect] = ()) -> None:
        """`dialects` are asked for the resources that were not read from a text."""
        with uncollected(), self.buffered(with_aliases=True):
            self.print_op(op)
        self.print_metadata(dialects)
        self.print_string("\n")

    def print_metadata(self, dialects: Iterable[Dialect]) -> None:
        sections: Sections = {_DIALECTS: {}}
        for unreferenced in self.module_resources.values():
            for section, groups in unreferenced.items():
                for group, entries in groups.items():
                    sections.setdefault(section, {}).setdefault(group, {}).update(
                        entries
                    )
        stores = {
            d.name: d.get_interface(OpAsmDialectInterface) for d in (Builtin, *dialects)
        }
        for (dialect, name), handle in self.handles.items():
            store = stores.get(dialect)
            blob = (
                handle.blob
                if isinstance(handle, ResourceHandle)
                else store and store.lookup(handle)
            )
            if blob:
                sections[_DIALECTS].setdefault(dialect, {})[name] = f'"{blob}"'
        if present := _pruned(sections):
            self.print_string("\n\n{-#")
            self._print_entries(present)
            self.print_string("\n#-}")

    def _print_entries(self, entries: dict[str, object]) -> None:
        with self.indented():
            for index, (name, value) in enumerate(sorted(entries.items())):
                self.print_string(f"{',' * bool(index)}\n{spelled_name(name)}: ")
                if isinstance(value, dict):
                    self.print_string("{")
                    self._print_entries(value)
                    self.print_string("\n}")
                else:
                    self.print_string(str(value))


def _pruned(entries: dict[str, Any]) -> dict[str, Any]:
    kept = {n: _pruned(v) if isinstance(v, dict) else v for n, v in entries.items()}
    return {name: value for name, value in kept.items() if value}
