"""Walks over the parts of a type, an attribute or an affine expression."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from xdsl.dialects.builtin import UnregisteredAttr
from xdsl.ir import Attribute, Data, ParametrizedAttribute
from xdsl.ir.affine import AffineExpr

from .opaque import Undecided, brief, is_null, is_text, meant
from .regions import ADVANCE, INTERRUPT, WalkResult
from .structs import Struct


def walk_parts(
    root: Attribute, visit: Callable[[Any], object], test: Callable[[Any], bool]
) -> WalkResult:
    """Each type and attribute once, after those within it."""
    parts = filter(test, _parts(root, set()))
    return INTERRUPT if any(visit(p) in (INTERRUPT, False) for p in parts) else ADVANCE


def walk_expression(root: AffineExpr, visit: Callable[[Any], object]) -> WalkResult:
    parts = root.post_order()
    return INTERRUPT if any(visit(p) in (INTERRUPT, False) for p in parts) else ADVANCE


def _parts(value: object, seen: set[Attribute]) -> Iterator[Attribute]:
    if isinstance(value, Attribute):
        if value in seen or is_null(value):
            return
        seen.add(value)
    for inner in _held_by(value):
        yield from _parts(inner, seen)
    if isinstance(value, Attribute):
        yield value


def _held_by(value: object) -> tuple[object, ...]:
    if isinstance(value, UnregisteredAttr):
        return ()
    value = meant(value) if isinstance(value, Attribute) else value
    if storage := getattr(value, "_storage", None):
        return (storage,)
    if is_text(value):
        raise Undecided(f"the parts of {brief(value)} cannot be read")
    if isinstance(value, ParametrizedAttribute):
        return value.parameters
    if isinstance(value, Data):
        return (value.data,)
    if isinstance(value, Struct):
        return tuple(vars(value).values())
    if isinstance(value, Mapping):
        return tuple(value.values())
    return tuple(value) if isinstance(value, list | tuple) else ()
