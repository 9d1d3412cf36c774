"""LLVM's strings, where Python has no word for what they do."""

import re
from collections.abc import Iterable
from io import StringIO

from xdsl.ir import Attribute, Operation, SSAValue, TypeAttribute
from xdsl.printer import Printer

from .integers import fits_signed, int8, uint64
from .opaque import Undecided, is_null

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_RADICES = {"0x": 16, "0b": 2, "0o": 8, "0": 8, "": 10}
_HOLE = re.compile(r"\{\{|\{(\d*)(?:,([-+]?\d+))?([,:][^}]*)?\}")


def as_bytes(text: str) -> str:
    """With a character for each byte of its UTF-8. Those beyond ASCII are surrogates."""
    return text.encode(errors="surrogateescape").decode("ascii", "surrogateescape")


def of_bytes(text: str) -> str:
    """With the bytes that make up a character as that character."""
    return text.encode(errors="surrogateescape").decode(errors="surrogateescape")


def code(letter: str) -> int:
    """A `char` is signed."""
    return int8(ord(letter))


def substring(text: str, start: int, stop: int | None = None) -> str:
    return of_bytes(as_bytes(text)[start:stop])


def find(text: str, wanted: str, start: int) -> int:
    return uint64(as_bytes(text).find(as_bytes(wanted), start))


def rfind(text: str, wanted: str) -> int:
    return uint64(as_bytes(text).rfind(as_bytes(wanted)))


def spelled(*parts: object, quote: str = "") -> str:
    """As a stream prints them. A diagnostic puts `quote` around a type."""
    return of_bytes("".join([_spelled(part, quote) for part in parts]))


def _spelled(part: object, quote: str) -> str:
    if isinstance(part, str):
        return part
    if isinstance(part, int | float):
        return f"{part:e}" if isinstance(part, float) else str(int(part))
    if isinstance(part, Attribute):
        if is_null(part):
            return "<<NULL>>"
        return f"{quote}{part}{quote}" if isinstance(part, TypeAttribute) else str(part)
    if isinstance(part, SSAValue):
        return f"a value of type {_spelled(part.type, quote)}"
    if isinstance(part, Operation):
        Printer(text := StringIO(), print_generic_format=True).print_op(part)
        return text.getvalue()
    if isinstance(part, Iterable):
        return ", ".join([_spelled(item, quote) for item in part])
    return str(part)


def formatted(form: str, *parts: object) -> str:
    """`llvm::formatv`."""
    following = iter(parts)

    def fill(hole: re.Match[str]) -> str:
        if hole[0] == "{{":
            return "{"
        if hole[3]:
            raise Undecided(f"the style of {hole[0]}")
        part = parts[int(hole[1])] if hole[1] else next(following)
        text = f"{part:.2f}" if isinstance(part, float) else spelled(part)
        width = int(hole[2] or 0)
        return text.ljust(-width).rjust(width)

    return _HOLE.sub(fill, form)


def letter(number: int) -> str:
    """The `char` with that code."""
    return bytes([number % 256]).decode("ascii", "surrogateescape")


def find_first(text: str, some: str, is_among: bool) -> int:
    text, some = as_bytes(text), as_bytes(some)
    places = (n for n, letter in enumerate(text) if (letter in some) == is_among)
    return next(places, (1 << 64) - 1)


def split(text: str, mark: str) -> tuple[str, str]:
    before, _, after = text.partition(mark)
    return before, after


def rsplit(text: str, mark: str) -> tuple[str, str]:
    before, found, after = text.rpartition(mark)
    return (before, after) if found else (text, "")


def split_all(text: str, mark: str, most: int, keeps_empty: bool) -> list[str]:
    return [part for part in text.split(mark, most) if part or keeps_empty]


def without_prefix(text: str, prefix: str) -> str | None:
    return text.removeprefix(prefix) if text.startswith(prefix) else None


def without_suffix(text: str, suffix: str) -> str | None:
    return text.removesuffix(suffix) if text.endswith(suffix) else None


def integer(text: str, radix: int, bits: int = 0) -> int | None:
    """`bits` is the width of the C++ type, and negative if that is signed."""
    digits = text.removeprefix("-").lower()
    if not radix:
        prefix = next(filter(digits.startswith, _RADICES)) if digits[1:] else ""
        digits, radix = digits.removeprefix(prefix), _RADICES[prefix]
    if not digits or digits.strip(_DIGITS[:radix]):
        return None
    number = int(digits, radix) * (-1 if text[0] == "-" else 1)
    if bits < 0:
        return number if fits_signed(-bits, number) else None
    return None if bits and (text[0] == "-" or number >> bits) else number


def digits(number: int, radix: int, has_prefix: bool, is_upper: bool) -> str:
    prefix, form = {2: ("0b", "b"), 8: ("0", "o"), 10: ("", "d"), 16: ("0x", "x")}[
        radix
    ]
    text = format(abs(number), form)
    return (
        "-" * (number < 0) + prefix * has_prefix + (text.upper() if is_upper else text)
    )


def reversed_from(text: str, start: int) -> str:
    return text[:start] + text[start:][::-1]


def snake_case(text: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", text).lower()


def camel_case(text: str, is_capital: bool) -> str:
    joined = re.sub(r"(?<!^)_([a-z])", lambda letter: letter[1].upper(), text)
    return joined[:1].upper() + joined[1:] if is_capital else joined
