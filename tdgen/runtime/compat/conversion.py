"""Mends `TypeConversionPattern`.

xDSL's gives a constant's old bytes the new type, which changes the numbers. It takes a zero
or an empty constant for "not converted", and so never ends. And it drops locations.
"""

from math import prod
from operator import is_
from typing import Any

from xdsl.dialects.builtin import (
    ArrayAttr,
    BytesAttr,
    DenseArrayBase,
    DenseResourceAttr,
    DictionaryAttr,
    FloatAttr,
    IndexType,
    IntegerAttr,
    IntegerType,
    VectorType,
)
from xdsl.ir import Attribute, Operation, ParametrizedAttribute
from xdsl.pattern_rewriter import PatternRewriter, TypeConversionPattern
from xdsl.utils.exceptions import VerifyException

from .builtin import dense, integers, packing
from .builtin.attributes import SparseElementsAttr
from .builtin.floats import FloatType
from .mends import mend
from .retyping import set_type

# The parts that have a type only because xDSL keeps them as attributes.
_FIXED: dict[type, str] = {VectorType: "scalable_dims", SparseElementsAttr: "indices"}
_INTEGER = IntegerType | IndexType


@mend(TypeConversionPattern)
def match_and_rewrite(self: Any, op: Operation, rewriter: PatternRewriter) -> None:
    if self.ops and not isinstance(op, self.ops):
        return
    blocks = (block for region in op.regions for block in region.blocks)
    values = [*op.results, *(argument for block in blocks for argument in block.args)]
    convert, outline = _Conversion(self), _Conversion(self, has_numbers=False)
    # All is worked out first, so that an error leaves the op as it was.
    types = [(v, new) for v in values if _differs(new := convert(v.type), v.type)]
    entries = [
        (table, name, new)
        for table in (op.properties, op.attributes)
        for name, old in table.items()
        if _can_hold(op, name, old, outline) and _differs(new := convert(old), old)
    ]
    for table, name, new in entries:
        table[name] = new
    for value, new in types:
        set_type(value, new)
        for use in value.uses:
            rewriter.handle_operation_modification(use.operation)
    if types or entries:
        rewriter.notify_op_modified(op)


def _differs(new: Attribute, old: Attribute) -> bool:
    return new is not old and new != old


class _Conversion:
    def __init__(
        self, pattern: TypeConversionPattern, has_numbers: bool = True
    ) -> None:
        """Without `has_numbers`, those that do not convert give way to zeros."""
        self._pattern, self._has_numbers = pattern, has_numbers
        # The attribute is kept, so that no other takes its `id`.
        self._done: dict[int, tuple[Attribute, Attribute]] = {}

    def __call__(self, given: Attribute) -> Attribute:
        if id(given) not in self._done:
            whole = self._with_parts(given) if self._pattern.recursive else given
            found = self._pattern.convert_type(whole)
            self._done[id(given)] = given, whole if found is None else found
        return self._done[id(given)][1]

    def _with_parts(self, whole: Any) -> Any:
        """`whole` itself, if no part changes."""
        kind = type(whole)
        if kind is DictionaryAttr:
            parts = tuple(whole.data.values())
        elif kind is ArrayAttr:
            parts = whole.data
        else:
            parts = whole.parameters if ParametrizedAttribute in kind.__mro__ else ()
        fixed = getattr(whole, _FIXED.get(kind, ""), None)
        new: Any = [part if part is fixed else self(part) for part in parts]
        if all(map(is_, new, parts)):
            return whole
        if kind is DictionaryAttr:
            return DictionaryAttr(dict(zip(whole.data, new, strict=True)))
        if kind in (IntegerAttr, FloatAttr):
            data = self._numbers(
                whole.type.pack((whole.value.data,)), whole.type, new[1]
            )
            make: Any = IntegerAttr if isinstance(new[1], _INTEGER) else FloatAttr
            return make(*new[1].unpack(data, 1), new[1])
        if kind is DenseArrayBase:
            data = self._numbers(whole.data.data, whole.elt_type, new[0])
            return DenseArrayBase(new[0], BytesAttr(data))
        if kind is dense.Dense:
            return self._elements(whole, new[0])
        if kind is DenseResourceAttr:
            source, target = whole.type.element_type, new[1].element_type
            if not _keeps_bits(source, target):
                raise VerifyException(
                    f"cannot convert a resource of {source} to {target}"
                )
        return kind.new(tuple(new))

    def _elements(self, given: Any, shaped: Any) -> Attribute:
        if not given.is_splat() and prod(shaped.get_shape()) != len(given):
            raise VerifyException(f"{shaped} does not hold {len(given)} elements")
        old, new = given.type.element_type, shaped.element_type
        return dense.elements(shaped, self._numbers(dense.compact(given), old, new))

    def _numbers(self, data: bytes, old: Any, new: Any) -> bytes:
        try:
            return _converted(data, old, new)
        except VerifyException:
            if self._has_numbers or not isinstance(new, _INTEGER | FloatType):
                raise
            return bytes(len(data) // old.compile_time_size * new.compile_time_size)


def _can_hold(op: Operation, name: str, old: Attribute, outline: _Conversion) -> bool:
    """The `i64` of a predicate, say, is the op's own business, as is a native property."""
    for field in getattr(getattr(op, "_layout", None), "attributes", ()):
        if field.name == name:
            accepts = field.constraint.accepts
            return not field.is_property and (not accepts or accepts(outline(old)))
    return not name.endswith("SegmentSizes")


def _keeps_bits(old: Any, new: Any) -> bool:
    """As between `ui8` and `i8`, or `f16` and `i16`, but not `f16` and `bf16`."""
    has_integer = isinstance(old, _INTEGER) or isinstance(new, _INTEGER)
    return bool(old == new or (has_integer and 1 != _width(old) == _width(new)))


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
        if isinstance(source, _INTEGER) and isinstance(target, _INTEGER):
            return _integers(
                [*map(abs, values)] if _width(source) == 1 else values, target
            )
    raise VerifyException(f"cannot convert a constant of {old} to {new}")


def _integers(values: Any, target: Any) -> bytes:
    held = [integers.wrapped(value, target) for value in values]
    for value, kept in zip(values, held, strict=True):
        # xDSL holds `true` as -1.
        if value != (abs(kept) if _width(target) == 1 else kept):
            raise VerifyException(f"{value} is out of range for {target}")
    return bytes(target.pack(held))
