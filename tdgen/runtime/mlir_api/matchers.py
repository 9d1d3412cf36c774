"""MLIR's `matchPattern` and its matchers. A matcher is a test of a value or an attribute."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeAlias, TypeVar

from xdsl.dialects.builtin import (
    ComplexType,
    DenseIntOrFPElementsAttr,
    FloatAttr,
    IntegerAttr,
)
from xdsl.ir import Attribute, Operation, OpResult, SSAValue
from xdsl.traits import ConstantLike, HasFolder

from . import apfloat, apint, elements
from .apfloat import APFloat
from .apint import APInt, APSInt
from .opaque import NULL, Undecided, is_null

Subject: TypeAlias = SSAValue | Operation | Attribute | None
Matcher: TypeAlias = Callable[[Subject], bool]

_T = TypeVar("_T")


@cache
def _folder(cls: type[Operation]) -> Callable[[Operation], Any] | None:
    if not cls.has_trait(ConstantLike, value_if_unregistered=False):
        return None
    trait = cls.get_trait(HasFolder)
    return trait.fold if trait else lambda op: None


def constant_of(op: Operation) -> Attribute | None:
    """The value of a `ConstantLike` op, if that is known."""
    fold = _folder(type(op))
    values = fold and fold(op)
    return values[0] if values and isinstance(values[0], Attribute) else None


def constant(subject: Subject) -> Attribute | None:
    """Raises `Undecided` for a constant whose value only C++ knows."""
    if type(subject) is OpResult:
        subject = subject.op
    if isinstance(subject, Operation):
        value = constant_of(subject)
        if value is None and _folder(type(subject)):
            raise Undecided(f"the value of '{subject.name}' is not known")
        return value
    return subject if isinstance(subject, Attribute) and not is_null(subject) else None


def folded(value: SSAValue) -> Attribute | SSAValue:
    found = constant(value)
    return value if found is None else found


def known(value: SSAValue | None) -> Attribute:
    """What a folder is told of an operand: its value, or a null attribute."""
    found = constant_of(value.op) if type(value) is OpResult else None
    return NULL if found is None else found


def all_known(values: Iterable[SSAValue]) -> tuple[Attribute, ...]:
    return tuple(map(known, values))


def rows_known(rows: Iterable[Iterable[SSAValue]]) -> tuple[tuple[Attribute, ...], ...]:
    return tuple(map(all_known, rows))


def constants(op: Operation) -> tuple[Attribute, ...]:
    return all_known(op.operands)


def constant_where(
    subject: Subject, test: Callable[[Attribute], bool]
) -> Attribute | None:
    value = constant(subject)
    return value if value is not None and test(value) else None


def _scalar(subject: Subject) -> Attribute | None:
    value = constant(subject)
    if isinstance(value, DenseIntOrFPElementsAttr) and elements.is_splat(value):
        is_complex = isinstance(value.get_element_type(), ComplexType)
        return None if is_complex else elements.first_attribute(value)
    return value


def constant_int(subject: Subject) -> APInt | None:
    """Of an integer, or of a splat of one."""
    value = _scalar(subject)
    return apint.of(value) if isinstance(value, IntegerAttr) else None


def constant_like(subject: Subject, other: APSInt) -> APSInt | None:
    """With the signedness of `other`."""
    found = constant_int(subject)
    return None if found is None else apint.with_sign(found, other.is_unsigned)


def constant_number(subject: Subject) -> int | None:
    found = constant_int(subject)
    return None if found is None else found.signed


def constant_float(subject: Subject) -> APFloat | None:
    value = _scalar(subject)
    return apfloat.of(value) if isinstance(value, FloatAttr) else None


def _where(
    find: Callable[[Subject], _T | None], test: Callable[[_T], object]
) -> Matcher:
    return lambda subject: (found := find(subject)) is not None and bool(test(found))


def int_where(test: Callable[[APInt], object]) -> Matcher:
    return _where(constant_int, test)


def float_where(test: Callable[[APFloat], object]) -> Matcher:
    return _where(constant_float, test)


is_constant = _where(constant, lambda value: True)
is_zero = int_where(lambda n: n == 0)
is_non_zero = int_where(lambda n: n != 0)
is_one = int_where(lambda n: n == 1)
is_zero_float = float_where(lambda x: x.value == 0)
is_positive_zero = float_where(lambda x: x.value == 0 and not x.is_negative())
is_negative_zero = float_where(lambda x: x.value == 0 and x.is_negative())
is_one_float = float_where(lambda x: x.value == 1)
is_nan = float_where(APFloat.is_nan)
is_positive_infinity = float_where(lambda x: x.is_infinity() and x.value > 0)
is_negative_infinity = float_where(lambda x: x.is_infinity() and x.value < 0)


def defining_op(subject: Subject) -> Operation | None:
    op = subject.op if type(subject) is OpResult else subject
    return op if isinstance(op, Operation) else None
