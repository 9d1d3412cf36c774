"""Reads predicates."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from ...support.diagnostics import TdgenError
from ...tablegen import Record
from ..model.predicates import TRUE, And, Concat, Cpp, Neg, Or, Predicate, SubstLeaves
from . import fields


class PredicateReader:
    """Equal predicates are one object, across units too."""

    def __init__(self) -> None:
        self._by_record: dict[Record, Predicate] = {}
        self._interned: dict[Hashable, Predicate] = {(And, ()): TRUE}

    def read(self, record: Record | None) -> Predicate:
        if record is None:
            return TRUE
        if record not in self._by_record:
            key = self._parts(record)
            if key not in self._interned:
                self._interned[key] = key[0](*key[1:])
            self._by_record[record] = self._interned[key]
        return self._by_record[record]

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
