"""Mends `TypeConversionPattern`.

xDSL's gives a constant's old bytes the new type, which changes the numbers. It takes a zero
or an empty constant for "not converted", and so never ends. And it drops locations.
"""

from collections.abc import Callable
from math import prod
from operator import is_
from typing import Any

from xdsl.dialects.builtin import (
    ArrayAttr,
    BytesAttr,
    DenseArrayBase,
    DenseResourceAttr,
    DictionaryAttr,
    IndexType,
    IntegerType,
)
from xdsl.ir import Attribute, Operation, ParametrizedAttribute
from xdsl.pattern_rewriter import PatternRewriter, TypeConversionPattern
from xdsl.utils.exceptions import VerifyException

from .builtin import dense, integers, packing
from .builtin.floats import FloatType
from .mends import mend
from .retyping import set_type


@mend(TypeConversionPattern)
def match_and_rewrite(self: Any, op: Operation, rewriter: PatternRewriter) -> None:
    if self.ops and not isinstance(op, self.ops):
        return
    blocks = (block for region in op.regions for block in region.blocks)
    values = [*op.results, *(argument for block in blocks for argument in block.args)]
    # All is worked out first, so that an error leaves the op as it was.
    types = [
        (value, new)
        for value in values
        if (new := self._convert_type_rec(value.type)) != value.type
    ]
    entries = [
        (table, name, new)
        for table in (op.properties, op.attributes)
        for name, old in table.items()
        if (new := self._convert_type_rec(old)) is not old
        and new != old
        and _can_hold(op, name, new)
    ]
    for table, name, new in entries:
        table[name] = new
    for value, new in types:
        set_type(value, new)
        for use in value.uses:
            rewriter.handle_operation_modification(use.operation)
    if types or entries:
        rewriter.notify_op_modified(op)


def _can_hold(op: Operation, name: str, value: Attribute) -> bool:
    """The `i64` of a predicate, say, is the op's own business."""
    fields = getattr(getattr(op, "_layout", None), "attributes", ())
    tests = (field.constraint.accepts for field in fields if field.name == name)
    return not name.endswith("SegmentSizes") and all(not t or t(value) for t in tests)


@mend(TypeConversionPattern)
def _convert_type_rec(self: Any, given: Attribute) -> Attribute:
    if self.recursive:
        given = _with_parts(given, self._convert_type_rec)
    found: Attribute | None = self.convert_type(given)
    return given if found is None else found


def _with_parts(whole: Any, convert: Callable[[Any], Any]) -> Any:
    """`whole` itself, if no part changes."""
    kind = type(whole)
    if kind is DictionaryAttr:
        parts = tuple(whole.data.values())
    elif kind is ArrayAttr:
        parts = whole.data
    else:
        parts = whole.parameters if isinstance(whole, ParametrizedAttribute) else ()
    if all(map(is_, new := tuple(map(convert, parts)), parts)):
        return whole
    if kind is DictionaryAttr:
        return DictionaryAttr(dict(zip(whole.data, new, strict=True)))
    if kind is DenseArrayBase:
        data = _converted(whole.data.data, whole.elt_type, new[0])
        return DenseArrayBase(new[0], BytesAttr(data))
    if kind is dense.Dense:
        return _elements(whole, new[0])
    made = kind.new(new)
    if kind is DenseResourceAttr:
        source, target = whole.type.element_type, made.type.element_type
        if not _keeps_bits(source, target):
            raise VerifyException(f"cannot convert a resource of {source} to {target}")
    return made


def _elements(given: Any, shaped: Any) -> Attribute:
    if not given.is_splat() and prod(shaped.get_shape()) != len(given):
        raise VerifyException(f"{shaped} does not hold {len(given)} elements")
    old, new = given.type.element_type, shaped.element_type
    return dense.elements(shaped, _converted(dense.compact(given), old, new))


def _keeps_bits(old: Any, new: Any) -> bool:
    """As between `ui8` and `i8`, or `f16` and `i16`, but not `f16` and `bf16`."""
    widths = [_width(each) for each in (old, new)]
    has_integer = widths[0] != 1 and any(
        isinstance(each, IntegerType | IndexType) for each in (old, new)
    )
    return bool(old == new or (has_integer and widths[0] == widths[1]))


def _width(element: Any) -> int | None:
    return 64 if type(element) is IndexType else getattr(element, "bitwidth", None)


def _converted(data: bytes, old: Any, new: Any) -> bytes:
    if old == new:
        return data
    source, target = packing.scalar_of(old), packing.scalar_of(new)
    if (source is old) == (target is new):
        if _keeps_bits(source, target):
            raw, count = packing.to_raw(data, old), len(data) // old.compile_time_size
            return packing.from_raw(raw, new, count)
        values = source.unpack(data, len(data) // source.compile_time_size)
        if isinstance(source, FloatType) and isinstance(target, FloatType):
            return bytes(target.pack([*map(target.round, values)]))
        if all(isinstance(each, IntegerType | IndexType) for each in (source, target)):
            values = map(abs, values) if packing.is_bit(source) else values
            try:
                return packing.from_literals(
                    [*map(integers.to_literal, values)], target
                )
            except ValueError as error:
                raise VerifyException(str(error)) from None
    raise VerifyException(f"cannot convert elements of {old} to {new}")
