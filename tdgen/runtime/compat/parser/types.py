"""Reads types."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from xdsl.dialects import builtin
from xdsl.dialects.builtin import (
    AffineMapAttr,
    ComplexType,
    DictionaryAttr,
    FunctionType,
    IndexType,
    IntegerAttr,
    IntegerType,
    MemRefLayoutAttr,
    MemRefType,
    NoneAttr,
    NoneType,
    Signedness,
    StridedLayoutAttr,
    StringAttr,
    TensorType,
    TupleType,
    UnrankedMemRefType,
    UnrankedTensorType,
    UnregisteredAttr,
    VectorType,
)
from xdsl.ir import Attribute, TypeAttribute
from xdsl.parser import AttrParser
from xdsl.utils.exceptions import VerifyException

from ..builtin.floats import FloatType
from ..builtin.memrefs import without_defaults
from ..builtin.values import INDEX, array, int_data, make
from ..mends import reopen
from ..tokens import token
from .dialects import read_dialect_value
from .scanner import Scanner

_MAX_WIDTH = (1 << 24) - 1
_ABSENT = NoneAttr()
_FLAGS = {flag: IntegerAttr.from_bool(flag) for flag in (False, True)}
_SIGNS = {"i": Signedness.SIGNLESS, "s": Signedness.SIGNED, "u": Signedness.UNSIGNED}
_INTEGER = re.compile(r"[su]?i([0-9]{1,20})")
_STAR = token(r"\*")

_NAMED: dict[str, Any] = {
    **AttrParser._builtin_float_types,
    **{f"i{n}": getattr(builtin, f"i{n}") for n in (1, 8, 16, 32, 64)},
    "index": INDEX,
    "none": NoneType(),
}
_SCALARS = (IntegerType, IndexType, FloatType)


@lru_cache(maxsize=256)
def _integer_type(word: str) -> IntegerType | None:
    match = _INTEGER.fullmatch(word)
    return match and IntegerType(int(match[1]), _SIGNS[word[0]])


def read_type(parser: Any) -> Any:
    word = parser.peek()
    if (named := _NAMED.get(word)) is not None:
        parser.take()
        return named
    if read := _COMPOSITES.get(word):
        parser.take()
        parser.parse_punctuation("<", f" after '{word}'")
        composite = read(parser)
        parser.parse_punctuation(">", f" at the end of the {word} type")
        return composite
    if word == "(":
        return _function(parser)
    if word.startswith("!"):
        return read_dialect_value(parser, takes_type=False)
    if (integer := _integer_type(word[:24])) is not None:
        if integer.width.data > _MAX_WIDTH:
            parser.raise_error(f"integer bitwidth is limited to {_MAX_WIDTH} bits")
        parser.take()
    return integer


def _function(parser: Scanner) -> FunctionType:
    inputs = parser.parse_list(parser.Delimiter.PAREN, parser.parse_type)
    parser.parse_punctuation("->")
    if parser.source.startswith("(", parser.pos):
        outputs = parser.parse_list(parser.Delimiter.PAREN, parser.parse_type)
    else:
        outputs = [parser.parse_type()]
    return make(FunctionType, inputs=array(inputs), outputs=array(outputs))


def is_foreign(value: Attribute) -> bool:
    """Whether it is a dialect's, of which only C++ can tell where it may stand."""
    return "." in value.name and (
        not value.name.startswith("builtin.") or isinstance(value, UnregisteredAttr)
    )


def _element(parser: Scanner, container: str, *allowed: type) -> Any:
    start, element = parser.pos, parser.parse_type()
    if not isinstance(element, (*_SCALARS, *allowed)) and not is_foreign(element):
        parser.raise_error(f"invalid {container} element type {element}", start)
    return element


def _sizes(parser: Scanner) -> list[int]:
    sizes = []
    while parser.sees_dimension():
        sizes.append(parser.parse_shape_dimension())
        parser.parse_shape_delimiter()
    return sizes


def _shape(parser: Scanner) -> Any:
    """None if there is no rank."""
    if not parser.accept(_STAR):
        return array(map(int_data, _sizes(parser)))
    parser.parse_shape_delimiter()
    return None


def _tensor(parser: Any) -> Attribute:
    shape, element = _shape(parser), _element(parser, "tensor", ComplexType, VectorType)
    start, encoding = parser.pos, _ABSENT
    if parser.parse_optional_characters(",") and parser.peek() != ">":
        encoding = parser.parse_typed_attribute()
    if shape is not None:
        tensor: Attribute = make(
            TensorType, shape=shape, element_type=element, encoding=encoding
        )
        if check := getattr(encoding, "__check_tensor__", None):
            try:
                check(tensor)
            except VerifyException as error:
                parser.refuse(error, start)
        return tensor
    if encoding is not _ABSENT:
        parser.raise_error("cannot apply encoding to unranked tensor", start)
    return make(UnrankedTensorType, element_type=element)


def _memref(parser: Any) -> Attribute:
    shape = _shape(parser)
    held = (ComplexType, VectorType, MemRefType, UnrankedMemRefType)
    element = _element(parser, "memref", *held)
    layout = space = _ABSENT
    while parser.parse_optional_characters(","):
        start, given = parser.pos, parser.parse_typed_attribute()
        # A dialect's attribute that another follows must be a layout.
        is_layout = isinstance(given, MemRefLayoutAttr) or (
            is_foreign(given) and (hasattr(given, "is_layout") or parser.peek() == ",")
        )
        if space is not _ABSENT:
            parser.raise_error("expected memory space to be last in memref type", start)
        if is_layout:
            layout = _layout(parser, given, shape, start)
        elif is_foreign(given) or isinstance(
            given, IntegerAttr | StringAttr | DictionaryAttr
        ):
            space = given
        else:
            parser.raise_error(f"unsupported memory space {given}", start)
    parts = {"element_type": element, "memory_space": space}
    if shape is None:
        return without_defaults(make(UnrankedMemRefType, **parts))
    return without_defaults(make(MemRefType, shape=shape, layout=layout, **parts))


def _layout(parser: Scanner, layout: Any, shape: Any, start: int) -> Any:
    if shape is None:
        parser.raise_error("an unranked memref has no layout", start)
    rank = len(shape)
    if isinstance(layout, StridedLayoutAttr):
        rank = len(layout.strides)
    elif isinstance(layout, AffineMapAttr):
        rank = layout.data.num_dims
    if rank != len(shape):
        parser.raise_error(f"the layout has rank {rank}, not {len(shape)}", start)
    return layout


def _vector(parser: Scanner) -> Attribute:
    sizes, flags = [], []
    while (scales := parser.parse_optional_characters("[")) or parser.sees_dimension():
        start, size = parser.pos, parser.parse_shape_dimension(allow_dynamic=False)
        if not size:
            parser.raise_error("vector types must have positive constant sizes", start)
        if scales:
            parser.parse_punctuation("]")
        parser.parse_shape_delimiter()
        sizes.append(int_data(size))
        flags.append(_FLAGS[bool(scales)])
    element = _element(parser, "vector")
    return make(
        VectorType, element_type=element, shape=array(sizes), scalable_dims=array(flags)
    )


def _complex(parser: Scanner) -> Attribute:
    start, element = parser.pos, parser.parse_type()
    if not isinstance(element, IntegerType | FloatType):
        parser.raise_error(f"invalid complex element type {element}", start)
    return make(ComplexType, element_type=element)


def _tuple(parser: Scanner) -> Attribute:
    is_empty = parser.peek() == ">"
    items = (
        [] if is_empty else parser.parse_list(parser.Delimiter.NONE, parser.parse_type)
    )
    return make(TupleType, types=array(items))


_COMPOSITES: dict[str, Callable[[Scanner], Attribute]] = {
    "tensor": _tensor,
    "memref": _memref,
    "vector": _vector,
    "complex": _complex,
    "tuple": _tuple,
}


@reopen(AttrParser)
class _Types(Scanner):
    def parse_optional_type(self) -> TypeAttribute | None:
        type: TypeAttribute | None = self.recall(read_type)
        return type

    def parse_type(self) -> TypeAttribute:
        type: TypeAttribute | None = self.recall(read_type)
        if type is None:
            self.raise_error("type expected")
        return type

    def parse_optional_function_type(self) -> FunctionType | None:
        if not self.source.startswith("(", self.pos):
            return None
        type: FunctionType = self.recall(read_type)
        return type

    def parse_shape_delimiter(self) -> None:
        if not self._parse_optional_shape_delimiter():
            self.raise_error("expected 'x' in dimension list")

    def parse_ranked_shape(self) -> tuple[list[int], Attribute]:
        return _sizes(self), self.parse_type()
