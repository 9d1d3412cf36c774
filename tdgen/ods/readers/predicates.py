"""Reads predicates."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from ...support.diagnostics import TdgenError
from ...tablegen import Record
from ..model.predicates import And, Concat, Cpp, Neg, Or, Predicate, SubstLeaves
from . import fields
from .ledger import Ledger, Table


class PredicateReader:
    """Equal predicates are one object, across units too."""

    def __init__(self, ledger: Ledger) -> None:
        self._known: Table[Hashable, Predicate] = ledger.table("predicates")

    def read(self, record: Record | None) -> Predicate:
        if record is None:
            return self._known.setdefault((And, ()), And(()))
        return self._known.read(record, self._keyed)

    def _keyed(self, record: Record) -> tuple[Hashable, Predicate]:
        key = self._parts(record)
        return key, key[0](*key[1:])

    def _parts(self, record: Record) -> tuple[Any, ...]:
        if record.is_a("CPred"):
            return Cpp, fields.text(record, "predExpr")
        children = tuple(map(self.read, fields.children(record, "children")))
        match str(record.fields.get("kind")).removeprefix("PredCombiner"), children:
            case "And", _:
                return And, children
            case "Or", _:
                return Or, children
            case "Not", (child,):
                return Neg, child
            case "SubstLeaves", (child,):
                return (
                    SubstLeaves,
                    str(record["pattern"]),
                    str(record["replacement"]),
                    child,
                )
            case "Concat", (child,):
                return Concat, str(record["prefix"]), child, str(record["suffix"])
        raise TdgenError("this is not a predicate that ODS defines", record.location)
