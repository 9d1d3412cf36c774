"""Evaluates the constant arithmetic that C++ default values are written in."""

import math
import operator
import sys
from collections.abc import Callable

from . import nodes as cpp

# The width of each integer type, as 64-bit platforms have it, and whether it is unsigned.
_INTEGERS = {
    **{f"int{width}_t": (width, False) for width in (8, 16, 32, 64)},
    **{f"uint{width}_t": (width, True) for width in (8, 16, 32, 64)},
    **dict.fromkeys(["int", "signed"], (32, False)),
    **dict.fromkeys(["intptr_t", "long", "ptrdiff_t", "ssize_t"], (64, False)),
    **dict.fromkeys(["size_t", "uintptr_t", "unsigned long"], (64, True)),
    "signed char": (8, False),
    "unsigned char": (8, True),
    "short": (16, False),
    "unsigned short": (16, True),
    "unsigned": (32, True),
}
# The type whose limits a macro such as `INT32_MAX` gives, by the macro's first word.
_LIMITED = {
    **{name[:-2].upper(): name for name in _INTEGERS if name.endswith("_t")},
    "INT": "int",
    "UINT": "unsigned",
    **dict.fromkeys(["LONG", "LLONG"], "long"),
    **dict.fromkeys(["ULONG", "ULLONG"], "unsigned long"),
}
# The others differ between C++ and Python, or by their operands' types.
_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}
_MACROS = {
    "DBL_EPSILON": sys.float_info.epsilon,
    "DBL_MAX": sys.float_info.max,
    "FLT_EPSILON": 2.0**-23,
    "FLT_MAX": (2 - 2.0**-23) * 2.0**127,
    "INFINITY": math.inf,
    "M_E": math.e,
    "M_PI": math.pi,
}


def integer_range(width: int, is_unsigned: bool) -> range:
    low = 0 if is_unsigned else -(1 << width) // 2
    return range(low, low + (1 << width))


def wrapped(number: int, bounds: range) -> int:
    """What C++ makes of `number` in a type that holds `bounds`."""
    return bounds.start + (number - bounds.start) % (bounds.stop - bounds.start)


def evaluate(node: cpp.Expression) -> int | float | None:
    """None for anything but a number that is known here."""
    match node:
        case cpp.Literal(int() | float() as number):
            return number
        case cpp.Name(name) if name.endswith("ShapedType::kDynamic"):
            return -(1 << 63)
        case cpp.Name(name):
            word, _, limit = name.partition("_")
            return _MACROS.get(name, _limit(_LIMITED.get(word, ""), limit.lower()))
        case cpp.Unary("-", operand) if (value := evaluate(operand)) is not None:
            return -value
        case cpp.Binary(symbol, left, right):
            return _binary(symbol, evaluate(left), evaluate(right))
        case cpp.Cast(_, (cpp.Type(name),), operand) | cpp.Call(
            cpp.Name(name), (operand,)
        ):
            return _converted(evaluate(operand), name)
        case cpp.Call(cpp.Name(name, (), (cpp.Type(limited),)), ()):
            scope, _, limit = name.removeprefix("std::").partition("::")
            return _limit(limited, limit) if scope == "numeric_limits" else None
    return None


def _limit(cpp_type: str, which: str) -> int | float | None:
    if bounds := integer_bounds(cpp_type):
        return {"min": bounds[0], "lowest": bounds[0], "max": bounds[-1]}.get(which)
    return math.inf if cpp_type and which == "infinity" else None


def _binary(symbol: str, left: float | None, right: float | None) -> float | None:
    if left is None or right is None or math.inf in (abs(left), abs(right)):
        return None
    if symbol in _OPERATORS:
        return _OPERATORS[symbol](left, right)
    if not (isinstance(left, int) and isinstance(right, int)):
        return left / right if symbol == "/" and right else None
    if symbol == "<<" and 0 <= right < 64:
        return left << right
    return left | right if symbol == "|" else None


def _converted(value: float | None, cpp_type: str) -> int | float | None:
    if isinstance(value, int) and (bounds := integer_bounds(cpp_type)):
        return wrapped(value, bounds)
    is_real = cpp_type.rpartition("::")[2] in ("APFloat", "double", "float")
    return float(value) if is_real and value is not None else None


def integer_type(name: str) -> tuple[int, bool] | None:
    """Its width and whether it is unsigned. `name` is that of a parsed `Type`."""
    return _INTEGERS.get(name.removeprefix("std::"))


def integer_bounds(name: str) -> range | None:
    found = integer_type(name)
    return found and integer_range(*found)
