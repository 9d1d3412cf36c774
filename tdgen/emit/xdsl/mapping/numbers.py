"""The numeric type that an attribute's constraint or a property's C++ type is about."""

import sys
from collections.abc import Iterator

from msgspec import Struct

from ....cpp import nodes as cpp
from ....cpp.numbers import FLOAT_MAX, integer_range, integer_type
from ....cpp.parser import parse_expression
from ....ods.model.constraints import Constraint
from ....ods.model.predicates import cpp_text
from ...cpp_types import optional_item, sequence_item, short_name
from ...python.code import Expr, Joined, call
from ...symbols import builtin


class Number(Struct, frozen=True):
    """A type, and the Python class of its values."""

    type: Expr
    annotation: str
    bounds: range | None = None
    largest: float = sys.float_info.max


def integer(width: int, signedness: str = "") -> Number:
    """`signedness` is a member of xDSL's `Signedness`, or empty for a signless one."""
    type: Expr = call(builtin("IntegerType"), str(width))
    if signedness:
        member = Joined((builtin("Signedness"), f".{signedness}"))
        type = call(builtin("IntegerType"), str(width), member)
    elif width in (1, 8, 16, 32, 64):
        type = builtin(f"i{width}")
    bounds = integer_range(width, signedness == "UNSIGNED")
    return Number(type, "bool" if width == 1 else "int", bounds)


FLOATS = {
    "bf16": Number(builtin("bf16"), "float", largest=(2 - 2.0**-7) * 2.0**127),
    "f16": Number(builtin("f16"), "float", largest=65504.0),
    "f32": Number(builtin("f32"), "float", largest=FLOAT_MAX),
    "f64": Number(builtin("f64"), "float"),
}
_INDEX = Number(call(builtin("IndexType")), "int", integer_range(64, False))
# By the method or the class with which a predicate tests for it.
_TESTED = {
    **{f"is{name.upper()}": number for name, number in FLOATS.items()},
    **{f"Float{width}Type": FLOATS[f"f{width}"] for width in (16, 32, 64)},
    "BFloat16Type": FLOATS["bf16"],
    **dict.fromkeys(("isIndex", "IndexType"), _INDEX),
}
_SIGNEDNESS = {
    "isInteger": "",
    "isSignlessInteger": "",
    "isSignedInteger": "SIGNED",
    "isUnsignedInteger": "UNSIGNED",
}


def number_of(constraint: Constraint) -> Number | None:
    """The one type that the constraint requires of an attribute or of its elements."""
    subjects = filter(None, (constraint.value_type, constraint))
    for test in (test for subject in subjects for test in _requirements(subject)):
        match test:
            case cpp.Method(_, name, (cpp.Literal(int(width)),)) if name in _SIGNEDNESS:
                return integer(width, _SIGNEDNESS[name])
            case cpp.Method(_, name, ()) | cpp.Cast("isa", (cpp.Type(name),)):
                if number := _TESTED.get(short_name(name)):
                    return number
    return None


def takes_any_type(constraint: Constraint) -> bool:
    """Whether it tests no more than the attribute's class."""
    return all(
        test == cpp.Literal(True)
        or (isinstance(test, cpp.Cast) and test.operand == cpp.Placeholder("$_self"))
        for test in _requirements(constraint)
    )


def _requirements(constraint: Constraint) -> Iterator[cpp.Expression]:
    pending = [parse_expression(cpp_text(constraint.predicate))]
    while pending:
        match pending.pop():
            case cpp.Logic("&&", operands):
                pending += reversed(operands)
            case test:
                yield test


def stored_number(cpp_type: str) -> Number | None:
    """That of a property. An integer has its C++ range, though MLIR stores it signless."""
    if found := integer_type(cpp_type):
        return integer(found[0], "UNSIGNED" if found[1] else "SIGNED")
    return FLOATS.get({"float": "f32", "double": "f64"}.get(cpp_type, ""))


def is_unsigned(stored: cpp.Type) -> bool:
    """Whether a property holds unsigned integers, in however many containers."""
    if item := sequence_item(stored) or optional_item(stored):
        return is_unsigned(item)
    return (integer_type(stored.name) or (0, False))[1]
