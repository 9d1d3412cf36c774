"""Numbers in bulk: between literals, xDSL's bytes and the raw bytes of MLIR's `"0x..."`.

MLIR packs an integer into the fewest bytes, with the spare bits clear. xDSL takes 1, 2, 4 or
8 bytes, and extends the sign. Up to release 22, MLIR packs `i1` eight to a byte, and after
that, as in jaxlib, one. Neither reads the other's, so we read both and print a list.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from xdsl.dialects.builtin import ComplexType, IntegerType, Signedness

from . import floats, integers
from .floats import FloatType

# What `int` and `float` read as MLIR does, in a text that holds only literals.
_NOT_DECIMAL = re.compile("[xtf]|-0(?![.0-9])|-00")


def scalar_of(element: Any) -> Any:
    return element.element_type if type(element) is ComplexType else element


def is_bit(element: Any) -> bool:
    return type(element) is IntegerType and element.width.data == 1


def from_literals(literals: Sequence[str], scalar: Any) -> bytes:
    """Raises `ValueError` for a literal that `scalar` cannot hold."""
    if len(literals) > 8 and (data := _from_decimals(literals, scalar)) is not None:
        return data
    packed = {literal: _from_literal(literal, scalar) for literal in set(literals)}
    return b"".join(map(packed.__getitem__, literals))


def _from_literal(literal: str, scalar: Any) -> bytes:
    if isinstance(scalar, FloatType):
        bits = floats.to_bits(floats.from_literal(literal, scalar), scalar)
        return bits.to_bytes(scalar.size, "little")
    data: bytes = scalar.pack((integers.from_literal(literal, scalar),))
    return data


def _from_decimals(literals: Sequence[str], scalar: Any) -> bytes | None:
    """In one call, where `pack` refuses just what MLIR does."""
    text, data = ",".join(literals), None
    if not _NOT_DECIMAL.search(text):
        with suppress(OverflowError, ValueError, struct.error):
            if isinstance(scalar, FloatType):
                if text.count(".") == len(literals):
                    data = scalar.pack(list(map(float, literals)))
            elif _is_whole(scalar):
                data = scalar.pack(list(map(int, literals)))
    return data


def _is_whole(scalar: Any) -> bool:
    return integers.layout(scalar)[0] in (8, 16, 32, 64)


def to_literals(data: bytes, scalar: Any) -> Iterator[str]:
    if isinstance(scalar, FloatType):
        for (raw,) in struct.iter_unpack(f"{scalar.size}s", data):
            value = floats.from_bits(int.from_bytes(raw, "little"), scalar)
            yield floats.to_literal(value, scalar)
    elif is_bit(scalar):
        yield from ("true" if byte else "false" for byte in data)
    else:
        values = scalar.unpack(data, len(data) // scalar.compile_time_size)
        yield from map(integers.to_literal, values)


def from_raw(raw: bytes, element: Any, count: int) -> bytes:
    """xDSL's bytes for `count` elements, or for one if `raw` is a splat."""
    scalar = scalar_of(element)
    if is_bit(element) and not (len(raw) == count > 8):
        if raw in (b"\x00", b"\xff"):
            count = 1
        elif len(raw) != (count + 7) // 8:
            raise ValueError(f"{len(raw)} bytes are not {count} elements of {element}")
        bits = f"{int.from_bytes(raw, 'little'):0{count}b}"[::-1][:count].encode()
        true = b"\x01" if element.signedness.data is Signedness.UNSIGNED else b"\xff"
        return bits.translate(bytes.maketrans(b"01", b"\x00" + true))
    size = _raw_size(scalar)
    if len(raw) not in (size * (1 + (scalar is not element)) * n for n in (1, count)):
        raise ValueError(f"{len(raw)} bytes are not {count} elements of {element}")
    if isinstance(scalar, FloatType) or _is_whole(scalar):
        return raw
    if size == 0:
        return bytes(element.compile_time_size)
    if size == 1:
        return raw.translate(
            bytes(integers.wrapped(n, scalar) % 256 for n in range(256))
        )
    items = (
        int.from_bytes(item, "little")
        for (item,) in struct.iter_unpack(f"{size}s", raw)
    )
    data: bytes = scalar.pack([integers.wrapped(item, scalar) for item in items])
    return data


def to_raw(data: bytes, element: Any) -> bytes:
    scalar = scalar_of(element)
    if isinstance(scalar, FloatType) or _is_whole(scalar):
        return data
    size, limit = scalar.size, 1 << scalar.bitwidth
    if size == 1:
        return data.translate(bytes(n % limit for n in range(256)))
    values = scalar.iter_unpack(data)
    return b"".join((value % limit).to_bytes(size, "little") for value in values)


def _raw_size(scalar: Any) -> int:
    size: int = getattr(scalar, "size", 8)
    return size
