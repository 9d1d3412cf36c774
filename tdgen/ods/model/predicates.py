"""The predicates of ODS: trees whose leaves are C++ expressions."""

from __future__ import annotations

from typing import TypeAlias

from .parts import Part


class Cpp(Part, frozen=True):
    code: str


class And(Part, frozen=True):
    children: tuple[Predicate, ...]


class Or(Part, frozen=True):
    children: tuple[Predicate, ...]


class Neg(Part, frozen=True):
    child: Predicate


class SubstLeaves(Part, frozen=True):
    pattern: str
    replacement: str
    child: Predicate


class Concat(Part, frozen=True):
    prefix: str
    child: Predicate
    suffix: str


Predicate: TypeAlias = Cpp | And | Or | Neg | SubstLeaves | Concat


def is_true(predicate: Predicate) -> bool:
    return isinstance(predicate, And) and not predicate.children


def parts_of(predicate: Predicate) -> tuple[Predicate, ...]:
    if isinstance(predicate, And | Or):
        return predicate.children
    return () if isinstance(predicate, Cpp) else (predicate.child,)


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
