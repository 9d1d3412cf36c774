"""The predicates of ODS: trees whose leaves are C++ expressions."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, TypeAlias

from ...support.diagnostics import TdgenError
from ...tablegen import Record
from ..readers import fields


@dataclass(frozen=True, eq=False)
class Cpp:
    code: str


@dataclass(frozen=True, eq=False)
class And:
    children: tuple[Predicate, ...]


@dataclass(frozen=True, eq=False)
class Or:
    children: tuple[Predicate, ...]


@dataclass(frozen=True, eq=False)
class Neg:
    child: Predicate


@dataclass(frozen=True, eq=False)
class SubstLeaves:
    pattern: str
    replacement: str
    child: Predicate


@dataclass(frozen=True, eq=False)
class Concat:
    prefix: str
    child: Predicate
    suffix: str


Predicate: TypeAlias = Cpp | And | Or | Neg | SubstLeaves | Concat

TRUE = And(())


def cpp_text(predicate: Predicate) -> str:
    """The one C++ expression that mlir-tblgen makes of it."""
    match predicate:
        case Cpp(code):
            return code
        case And(children):
            return " && ".join(f"({cpp_text(child)})" for child in children) or "true"
        case Or(children):
            return " || ".join(f"({cpp_text(child)})" for child in children) or "false"
        case Neg(child):
            return f"!({cpp_text(child)})"
        case SubstLeaves(pattern, replacement, child):
            return cpp_text(child).replace(pattern, replacement)
        case Concat(prefix, child, suffix):
            return prefix + cpp_text(child) + suffix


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
