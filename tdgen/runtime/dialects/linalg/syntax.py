"""The syntax that the `linalg` dialect has in C++."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from xdsl.dialects.builtin import AffineMapAttr, ArrayAttr, DictionaryAttr, i64
from xdsl.ir import Attribute, Operation, Region, SSAValue
from xdsl.ir.affine import AffineExpr, AffineMap
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...mlir_api import types
from ...syntax import pieces
from ...syntax.pieces import require, types_of, write
from ...syntax.styles import DenseArray
from ..builtin.iterator_types import parse_traits, spelled_iterators
from .bodies import Body

_MAPS = "indexing_maps"
_NUMBERS = DenseArray(i64)
# The ops that apply their `fun`, with its default.
_FUNCTIONS = {"elemwise_unary": "exp", "elemwise_binary": "add"}


class _Operands(NamedTuple):
    """`ins(%a : type) outs(%b : type)`"""

    ins: Sequence[SSAValue]
    outs: Sequence[SSAValue]

    @classmethod
    def parse(cls, parser: Parser) -> _Operands:
        ins, outs = (
            (
                pieces.parse_typed_operands(parser, "()")
                if parser.parse_optional_keyword(keyword)
                else []
            )
            for keyword in cls._fields
        )
        return cls(ins, outs)

    def print(self, printer: Printer) -> None:
        for keyword, values in zip(self._fields, self, strict=True):
            if values:
                write(printer, f" {keyword}(", values, " : ", types_of(values), ")")

    @property
    def all(self) -> list[SSAValue]:
        return [*self.ins, *self.outs]

    @property
    def scalars(self) -> list[Attribute]:
        """A vector counts as a scalar."""
        return [
            types.element_type(t) if types.is_tensor(t) or types.is_memref(t) else t
            for t in (value.type for value in self.all)
        ]

    @property
    def tensors(self) -> list[Attribute]:
        """The results of an op whose form does not spell them."""
        return [value.type for value in self.outs if types.is_tensor(value.type)]


@native.syntax("linalg.yield")
class Yield:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        start, names = parser.pos, pieces.parse_operands(parser)
        attributes, found = pieces.parse_attributes(parser), []
        if names:
            parser.parse_punctuation(":")
            found = pieces.parse_types(parser)
        operands = parser.resolve_operands(names, found, start)
        return op_class.create(operands=operands, attributes=attributes)

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        write(printer, " " * bool(op.operands), op.operands)
        pieces.print_attributes(printer, op)
        write(printer, " : " * bool(op.operands), op.operand_types)


@native.syntax("linalg.generic")
class Generic:
    """`{traits} ins(...) outs(...) attrs = {...} {body} -> types`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        attributes = parse_traits(parser, op_class, "linalg.iterator_type")
        attributes |= pieces.parse_attributes(parser)
        operands = _Operands.parse(parser)
        if parser.parse_optional_keyword("attrs"):
            parser.parse_punctuation("=")
            attributes |= pieces.parse_attributes(parser)
        return op_class.create(
            operands=operands.all,
            properties=pieces.segment_sizes(*operands),
            attributes=attributes,
            regions=[parser.parse_region()],
            result_types=pieces.parse_result_types(parser),
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        traits = pieces.unspelt_attributes(op, op.attributes) | spelled_iterators(op)
        write(printer, " ", DictionaryAttr(traits))
        _Operands(op.inputs, op.outputs).print(printer)
        if op.attributes:
            printer.print_string(" attrs =")
            pieces.print_attributes(printer, op, op.properties)
        printer.print_string(" ")
        printer.print_region(op.regions[0])
        pieces.print_result_types(printer, op.result_types)


def _body(op: Any, attributes: dict[str, Any], operands: _Operands) -> Body:
    """`op` may be its class."""
    name, cast = op.name.removeprefix("linalg."), attributes.get("cast")
    casts = name in ("copy", *_FUNCTIONS) or (name == "fill" and op._release < 22)
    if name == "elementwise":
        name = str(attributes["kind"].value)
    elif name in _FUNCTIONS:
        name = str(attributes["fun"].value) if "fun" in attributes else _FUNCTIONS[name]
    is_unsigned = cast is not None and str(cast.value) == "cast_unsigned"
    return Body.named(name, operands.scalars, is_unsigned, casts)


def _default_maps(op_class: Any, operands: _Operands) -> Attribute | None:
    """Those that a parser stores if the op names none."""
    if op_class.name == "linalg.elementwise":
        identity = AffineMap.identity(types.rank(operands.all[-1].type))
        return ArrayAttr([AffineMapAttr(identity)] * len(operands.all))
    if op_class.name == "linalg.matmul" and op_class._release == 20:
        # Its definition gives an empty array, which no verifier takes.
        m, n, k = map(AffineExpr.dimension, range(3))
        pairs = (m, k), (k, n), (m, n)
        return ArrayAttr(AffineMapAttr(AffineMap(3, 0, pair)) for pair in pairs)
    fields = op_class._layout.attributes
    return next((field.default for field in fields if field.name == _MAPS), None)


def _inherent(op_class: Any, attributes: dict[str, Attribute]) -> dict[str, Attribute]:
    names = op_class._layout.property_names
    return {name: value for name, value in attributes.items() if name in names}


@native.syntax("LinalgStructuredBase_Op")
class Named:
    """`kind=... indexing_maps = [...] {...} ins(...) outs(...) -> types`, with no body."""

    @staticmethod
    def parse(parser: Parser, op_class: Any) -> Operation:
        attributes: dict[str, Attribute] = {}
        for name in ("kind", _MAPS):
            is_own = name in op_class._layout.property_names
            if is_own and parser.parse_optional_keyword(name):
                parser.parse_punctuation("=")
                attributes[name] = parser.parse_attribute()
        attributes |= parser.parse_optional_properties_dict()
        attributes |= pieces.parse_attributes(parser)
        operands = _Operands.parse(parser)
        attributes |= pieces.parse_attributes(parser)
        body = _body(op_class, _inherent(op_class, attributes), operands)
        if (maps := _default_maps(op_class, operands)) is not None:
            attributes.setdefault(_MAPS, maps)
        op: Operation = op_class.create(
            operands=operands.all,
            result_types=pieces.parse_result_types(parser),
            properties=pieces.segment_sizes(*operands),
            attributes=attributes,
            regions=[body.build(parser.ctx)],
        )
        return op

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        operands = _Operands(op.inputs, op.outputs)
        body = _body(op, op.properties, operands)
        require(body.matches(op.regions[0]), "the body would read back as another")
        require("cast" not in op.attributes, "MLIR would take 'cast' for the op's own")
        if "kind" in op.properties:
            write(printer, " kind=", op.properties["kind"])
        maps = op.properties.get(_MAPS)
        if maps != _default_maps(type(op), operands):
            require(maps is not None, "the maps would read back as set")
            write(printer, f" {_MAPS} = ", maps)
        pieces.print_attributes(printer, op, {"kind", _MAPS} & op.properties.keys())
        operands.print(printer)
        pieces.print_result_types(printer, op.result_types)


@native.syntax("linalg.broadcast")
@native.syntax("linalg.map")
@native.syntax("linalg.reduce")
@native.syntax("linalg.transpose")
class ByDestination:
    """`{ op } ins(...) outs(...) dimensions = [0] (arguments) {body}`, with what applies."""

    _LISTS = ("dimensions", "permutation")
    _COPIES = ("linalg.broadcast", "linalg.transpose")
    _passes_init = True

    @classmethod
    def parse(cls, parser: Parser, op_class: Any) -> Operation:
        is_copy, payload = op_class.name in cls._COPIES, None
        if not is_copy and parser.parse_optional_punctuation("{"):
            payload = parser.parse_identifier(), pieces.parse_attributes(parser)
            parser.parse_punctuation("}")
        attributes, start = pieces.parse_attributes(parser), parser.pos
        operands = _Operands.parse(parser)
        if not operands.outs:
            parser.raise_error("expected 'outs'", start)
        for name in set(cls._LISTS).intersection(op_class._layout.property_names):
            parser.parse_keyword(name)
            parser.parse_punctuation("=")
            attributes[name] = _NUMBERS.parse(parser)
        attributes |= pieces.parse_attributes(parser)
        if is_copy:
            body = _body(op_class, {}, operands).build(parser.ctx)
        elif payload:
            *used, last = range(len(scalars := operands.scalars))
            used = [last, *used] if op_class.name == "linalg.reduce" else used
            arguments = scalars if cls._passes_init else scalars[:last]
            body = Body.applying(*payload, arguments, used, scalars[last]).build(
                parser.ctx
            )
        else:
            body = cls._parse_body(parser)
        op: Operation = op_class.create(
            operands=operands.all,
            result_types=operands.tensors,
            attributes=attributes,
            regions=[body],
        )
        return op

    @staticmethod
    def _parse_body(parser: Parser) -> Region:
        arguments = pieces.parse_arguments(parser)
        return parser.parse_region(arguments or None)

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        count = len(op.inits) if op.name == "linalg.reduce" else 1
        values = list(op.operands)
        operands = _Operands(values[: len(values) - count], values[-count:])
        require(list(op.result_types) == operands.tensors, "results differ from 'outs'")
        operands.print(printer)
        lists = op.properties.keys() & cls._LISTS
        for name in lists:
            printer.print_string(f" {name} = ")
            _NUMBERS.print(printer, op.properties[name])
        pieces.print_attributes(printer, op, lists)
        if op.name in cls._COPIES:
            body = _body(op, {}, operands)
            require(body.matches(op.regions[0]), "the body would read back as another")
            return
        pieces.print_arguments(printer, " (", pieces.entry_arguments(op), ") ")
        printer.print_region(op.regions[0], print_entry_block_args=False)


@native.syntax("linalg.map", having="getOpOperandsMatchingBBargs")
class MapOfInputs(ByDestination):
    """It overrides that method to give its body the inputs alone."""

    _passes_init = False
