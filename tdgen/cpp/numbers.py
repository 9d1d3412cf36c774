"""Evaluates the constant arithmetic that C++ default values are written in."""

import math
import operator
import struct
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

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
# The types in which integer arithmetic is done, from the lowest rank up.
_PROMOTED = ("int", "unsigned", "long", "unsigned long")
_REALS = ("float", "double")
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}
_BITWISE = {"|": operator.or_, "&": operator.and_, "^": operator.xor}
FLOAT_MAX = (2 - 2.0**-23) * 2.0**127


class _Number(NamedTuple):
    value: int | float
    cpp_type: str


_MACROS = {
    "DBL_EPSILON": _Number(sys.float_info.epsilon, "double"),
    "DBL_MAX": _Number(sys.float_info.max, "double"),
    "FLT_EPSILON": _Number(2.0**-23, "float"),
    "FLT_MAX": _Number(FLOAT_MAX, "float"),
    "INFINITY": _Number(math.inf, "float"),
    "M_E": _Number(math.e, "double"),
    "M_PI": _Number(math.pi, "double"),
}


def integer_range(width: int, is_unsigned: bool) -> range:
    low = 0 if is_unsigned else -(1 << width) // 2
    return range(low, low + (1 << width))


def wrapped(number: int, bounds: range) -> int:
    """What C++ makes of `number` in a type that holds `bounds`."""
    return bounds.start + (number - bounds.start) % (bounds.stop - bounds.start)


def integer_literal_type(text: str, value: int) -> str:
    """The first type that its suffix allows and that holds it. `text` is in lower case."""
    for name in _PROMOTED[2:] if "l" in text else _PROMOTED:
        is_allowed = (
            "u" in text or text[0] == "0" if "unsigned" in name else "u" not in text
        )
        if is_allowed and value in integer_range(*_INTEGERS[name]):
            return name
    return "unsigned long"


def evaluate(node: cpp.Expression) -> int | float | None:
    """None for anything but a number that is known here, and that C++ defines."""
    number = _evaluate(node)
    return None if number is None else number.value


def is_undefined(node: cpp.Expression) -> bool:
    """Whether it has constant arithmetic that overflows, or divides by zero."""
    return any(
        isinstance(part, cpp.Binary)
        and part.operator in (*_ARITHMETIC, "/", "%", "<<", ">>")
        and all(map(_evaluate, (part.left, part.right)))
        and not _evaluate(part)
        for part in cpp.walk(node)
    )


def _evaluate(node: cpp.Expression) -> _Number | None:
    match node:
        case cpp.Literal(bool(value)):
            return _Number(value, "int")
        case cpp.Literal(int() | float() as value, _, cpp_type):
            return _exact(
                value, cpp_type or ("long" if isinstance(value, int) else "double")
            )
        case cpp.Name(name) if name.endswith("ShapedType::kDynamic"):
            return _Number(-(1 << 63), "long")
        case cpp.Name("std::numeric_limits::digits", (), (cpp.Type(limited),)):
            bounds = integer_bounds(limited)
            return _Number(bounds[-1].bit_length(), "int") if bounds else None
        case cpp.Name(name):
            word, _, limit = name.partition("_")
            return _MACROS.get(name) or _limit(_LIMITED.get(word, ""), limit.lower())
        case cpp.Unary(symbol, operand) if number := _evaluate(operand):
            return _unary(symbol, number)
        case cpp.Binary(symbol, left, right):
            first, second = _evaluate(left), _evaluate(right)
            return _binary(symbol, first, second) if first and second else None
        case (
            cpp.Cast(_, (cpp.Type(name),), operand)
            | cpp.Call(cpp.Name(name), (operand,))
            | cpp.Braces(cpp.Type(name), (operand,))
        ):
            return (
                _converted(number.value, name)
                if (number := _evaluate(operand))
                else None
            )
        case cpp.Call(cpp.Name(name, (), (cpp.Type(limited),)), ()):
            scope, _, limit = name.removeprefix("std::").partition("::")
            return _limit(limited, limit) if scope == "numeric_limits" else None
    return None


def _exact(value: int | float, cpp_type: str) -> _Number | None:
    """A literal or a result, unless it is out of its type's range."""
    if cpp_type in _REALS:
        return _converted(value, cpp_type) if math.isfinite(value) else None
    is_held = value in integer_range(*_INTEGERS[cpp_type])
    return _Number(value, cpp_type) if is_held else None


def _result(value: int | float, cpp_type: str) -> _Number | None:
    """Unsigned arithmetic wraps around. C++ does not say what any other overflow gives."""
    convert = _converted if cpp_type.startswith("unsigned") else _exact
    return convert(value, cpp_type)


def _converted(value: int | float, cpp_type: str) -> _Number | None:
    """What a cast gives, after the promotion of a narrow integer."""
    if found := integer_type(cpp_type):
        bounds = integer_range(*found)
        if isinstance(value, float) and not bounds[0] - 1 < value < bounds[-1] + 1:
            return None
        promoted = next((n for n in _PROMOTED if _INTEGERS[n] == found), "int")
        return _Number(wrapped(int(value), bounds), promoted)
    if cpp_type == "float":
        if FLOAT_MAX < abs(value) < math.inf:
            return None
        return _Number(struct.unpack("f", struct.pack("f", value))[0], "float")
    is_real = cpp_type.rpartition("::")[2] in ("APFloat", "double")
    return _Number(float(value), "double") if is_real else None


def _limit(cpp_type: str, which: str) -> _Number | None:
    if bounds := integer_bounds(cpp_type):
        value = {"min": bounds[0], "lowest": bounds[0], "max": bounds[-1]}.get(which)
        return None if value is None else _converted(value, cpp_type)
    if cpp_type not in _REALS:
        return None
    largest = FLOAT_MAX if cpp_type == "float" else sys.float_info.max
    real = {"infinity": math.inf, "max": largest, "lowest": -largest}.get(which)
    return None if real is None else _Number(real, cpp_type)


def _unary(symbol: str, operand: _Number) -> _Number | None:
    value, cpp_type = operand
    if symbol == "-":
        return (
            _Number(-value, cpp_type)
            if cpp_type in _REALS
            else _result(-value, cpp_type)
        )
    if symbol == "~" and isinstance(value, int):
        return _result(~int(value), cpp_type)
    return operand if symbol == "+" else None


def _binary(symbol: str, left: _Number, right: _Number) -> _Number | None:
    if symbol in ("<<", ">>"):
        return _shifted(symbol, left, right.value)
    common = max(left.cpp_type, right.cpp_type, key=(*_PROMOTED, *_REALS).index)
    operands = [_converted(side.value, common) for side in (left, right)]
    a, b = (side.value if side else math.nan for side in operands)
    if symbol in _ARITHMETIC:
        return _result(_ARITHMETIC[symbol](a, b), common)
    if not (isinstance(a, int) and isinstance(b, int)):
        return _result(a / b, common) if symbol == "/" and b else None
    if symbol in ("/", "%") and b:
        quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
        return _result(quotient if symbol == "/" else a - quotient * b, common)
    return _result(_BITWISE[symbol](a, b), common) if symbol in _BITWISE else None


def _shifted(symbol: str, left: _Number, count: int | float) -> _Number | None:
    value, cpp_type = left
    if not (isinstance(value, int) and isinstance(count, int)):
        return None
    if not 0 <= count < _INTEGERS[cpp_type][0]:
        return None
    return _converted(value << count if symbol == "<<" else value >> count, cpp_type)


def integer_type(name: str) -> tuple[int, bool] | None:
    """Its width and whether it is unsigned. `name` is that of a parsed `Type`."""
    return _INTEGERS.get(name.removeprefix("std::"))


def integer_bounds(name: str) -> range | None:
    found = integer_type(name)
    return found and integer_range(*found)
