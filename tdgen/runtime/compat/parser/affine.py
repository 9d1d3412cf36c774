"""Reads affine maps and sets, semi-affine ones too.

An expression keeps its shape. As in MLIR, constants are folded and go to the right.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineConstantExpr,
    AffineConstraintExpr,
    AffineConstraintKind,
    AffineDimExpr,
    AffineExpr,
    AffineMap,
    AffineSet,
    AffineSymExpr,
)
from xdsl.ir.affine import AffineBinaryOpKind as Kind

from .scanner import Scanner

_PRODUCTS = {
    "*": Kind.Mul,
    "mod": Kind.Mod,
    "floordiv": Kind.FloorDiv,
    "ceildiv": Kind.CeilDiv,
}
_FOLDS: dict[Kind, Callable[[int, int], int]] = {
    Kind.Add: operator.add,
    Kind.Mul: operator.mul,
    Kind.Mod: operator.mod,
    Kind.FloorDiv: operator.floordiv,
    Kind.CeilDiv: lambda a, b: -(-a // b),
}
_NEUTRAL = {Kind.Add: 0, Kind.Mul: 1}


def _folded(kind: Kind, left: AffineExpr, right: AffineExpr) -> AffineExpr | None:
    if not (type(left) is AffineConstantExpr and type(right) is AffineConstantExpr):
        return None
    if kind not in _NEUTRAL and right.value < 1:
        return None
    value = _FOLDS[kind](left.value, right.value)
    return None if abs(value) >> 63 else AffineConstantExpr(value)


def combined(kind: Kind, left: AffineExpr, right: AffineExpr) -> AffineExpr:
    if folded := _folded(kind, left, right):
        return folded
    if kind in _NEUTRAL:
        if type(left) is AffineConstantExpr and type(right) is not AffineConstantExpr:
            left, right = right, left
        if type(right) is AffineConstantExpr and right.value == _NEUTRAL[kind]:
            return left
        is_chain = type(left) is AffineBinaryOpExpr and left.kind is kind
        inner: Any = left
        if is_chain and (folded := _folded(kind, inner.rhs, right)):
            return combined(kind, inner.lhs, folded)
    return AffineBinaryOpExpr(kind, left, right)


def _negated(value: AffineExpr) -> AffineExpr:
    return combined(Kind.Mul, value, AffineConstantExpr(-1))


class Expressions:
    """`read_name` reads a dimension or a symbol, if one is next."""

    def __init__(
        self, parser: Scanner, read_name: Callable[[], AffineExpr | None]
    ) -> None:
        self._parser, self._read_name = parser, read_name

    def read(self) -> AffineExpr:
        parser, depth = self._parser, self._parser.depth
        value = self._product()
        while sign := parser.parse_optional_keyword_in(("+", "-")):
            # Each operator makes the tree one level deeper.
            parser.descend()
            term = self._product()
            value = combined(Kind.Add, value, term if sign == "+" else _negated(term))
        parser.depth = depth
        return value

    def _product(self) -> AffineExpr:
        parser, depth = self._parser, self._parser.depth
        value = self._operand()
        while kind := _PRODUCTS.get(parser.peek()):
            start = parser.pos
            parser.take()
            parser.descend()
            right = self._operand()
            if _varies(right) and (kind is not Kind.Mul or _varies(value)):
                parser.raise_error(
                    "non-affine expression: expected a constant or a symbol", start
                )
            value = combined(kind, value, right)
        parser.depth = depth
        return value

    def _operand(self) -> AffineExpr:
        parser, start = self._parser, self._parser.pos
        if (name := self._read_name()) is not None:
            return name
        if (number := parser.parse_optional_integer(False, False)) is not None:
            if number >> 63:
                parser.raise_error("constant too large for index", start)
            return AffineConstantExpr(number)
        parser.descend()
        if parser.parse_optional_characters("-"):
            return _negated(self._operand())
        parser.parse_punctuation("(", " or another affine expression")
        value = self.read()
        parser.parse_punctuation(")")
        return value

    def read_constraint(self) -> AffineConstraintExpr:
        parser, left = self._parser, self.read()
        start, relation = parser.pos, parser.take() + parser.take()
        if relation not in (">=", "<=", "=="):
            parser.raise_error("expected '>=', '<=' or '=='", start)
        right = self.read()
        if relation == "<=":
            left, right = right, left
        kind = AffineConstraintKind.eq if relation == "==" else AffineConstraintKind.ge
        difference = combined(Kind.Add, left, _negated(right))
        zero = AffineConstantExpr(0)
        return AffineConstraintExpr(kind, difference, zero, canonicalize=False)


def _varies(value: AffineExpr) -> bool:
    """Whether it has a dimension that MLIR could not simplify away."""
    if isinstance(value, AffineBinaryOpExpr):
        is_zero = value.kind is Kind.Mul and value.rhs == AffineConstantExpr(0)
        return not is_zero and (_varies(value.lhs) or _varies(value.rhs))
    return isinstance(value, AffineDimExpr)


def _space(parser: Scanner) -> tuple[int, int, Expressions]:
    names: dict[str, AffineExpr] = {}

    def declare(cls: Callable[[int], AffineExpr], first: int) -> None:
        start, name = parser.pos, parser.parse_identifier()
        if name in names:
            parser.raise_error(f"redefinition of identifier '{name}'", start)
        names[name] = cls(len(names) - first)

    def read_name() -> AffineExpr | None:
        start, name = parser.pos, parser.parse_optional_identifier()
        if name is not None and name not in names:
            parser.raise_error(f"use of undeclared identifier '{name}'", start)
        return names.get(name or "")

    parser.parse_list(parser.Delimiter.PAREN, lambda: declare(AffineDimExpr, 0))
    dims = len(names)
    if parser.peek() == "[":
        parser.parse_list(parser.Delimiter.SQUARE, lambda: declare(AffineSymExpr, dims))
    return dims, len(names) - dims, Expressions(parser, read_name)


def read_map(parser: Scanner) -> AffineMap:
    dims, symbols, expressions = _space(parser)
    parser.parse_punctuation("->")
    results = parser.parse_list(parser.Delimiter.PAREN, expressions.read)
    return AffineMap(dims, symbols, tuple(results))


def read_set(parser: Scanner) -> AffineSet:
    dims, symbols, expressions = _space(parser)
    parser.parse_punctuation(":")
    constraints = parser.parse_list(parser.Delimiter.PAREN, expressions.read_constraint)
    return AffineSet(dims, symbols, tuple(constraints))
