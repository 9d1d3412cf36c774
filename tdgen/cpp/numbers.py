"""Evaluates the constant arithmetic that C++ default values are written in."""

import math
import operator
import re
import sys
from collections.abc import Callable

from . import expressions as cpp

_INTEGER_TYPE = re.compile(r"(?:std::)?(u?)int(8|16|32|64)_t")
_LIMIT = re.compile(r"(?:std::)?numeric_limits<(.+)>::(min|max|infinity)")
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


def evaluate(node: cpp.Node) -> int | float | None:
    """None for anything but a number that is known here."""
    match node:
        case cpp.Literal(int() | float() as number):
            return number
        case cpp.Name(name) if name.endswith("ShapedType::kDynamic"):
            return -(1 << 63)
        case cpp.Name(name):
            return _MACROS.get(name)
        case cpp.Unary("-", operand) if (value := evaluate(operand)) is not None:
            return -value
        case cpp.Binary(symbol, left, right):
            return _binary(symbol, evaluate(left), evaluate(right))
        case cpp.Cast(_, (name,), operand) | cpp.Call(cpp.Name(name), (operand,)):
            return _converted(evaluate(operand), name)
        case cpp.Call(cpp.Name(name), ()) if limit := _LIMIT.fullmatch(name):
            if bounds := integer_bounds(limit[1]):
                return bounds.stop - 1 if limit[2] == "max" else bounds.start
            return math.inf if limit[2] == "infinity" else None
    return None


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


def integer_bounds(cpp_type: str) -> range | None:
    spelled = {"int": "int32_t", "unsigned": "uint32_t", "size_t": "uint64_t"}
    match = _INTEGER_TYPE.fullmatch(spelled.get(cpp_type, cpp_type))
    return integer_range(int(match[2]), bool(match[1])) if match else None
