"""The syntax that the `gpu` dialect's kernels and launches have in C++."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import (
    FunctionType,
    IndexType,
    IntegerAttr,
    SymbolRefAttr,
    UnitAttr,
    i32,
    i64,
)
from xdsl.ir import Attribute, BlockArgument, Operation, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek
from ...compat.printing import print_location
from ...syntax import pieces
from ...syntax.loops import Carried, parse_names, print_carried, typed
from ...syntax.pieces import require, types_of, write
from ...syntax.protocol import Out
from ...syntax.regions import RegionRules
from ...syntax.signatures import Signature, as_array, dictionaries_of, print_signature
from ..builtin.warps import WarpSyntax

_INDEX = IndexType()
_COUNT = "workgroup_attributions"
_KERNEL = "gpu.kernel"
# Each kind of buffer, and the property that holds the attributes of those buffers.
_BUFFERS = {"workgroup": "workgroup_attrib_attrs", "private": "private_attrib_attrs"}


def _parse_buffers(
    parser: Parser, op_class: Any
) -> tuple[list[Parser.Argument], dict[str, Attribute]]:
    """`workgroup(%a : type {...}) private(%b : type)`, and the attributes that it spells."""
    buffers: list[Parser.Argument] = []
    spelt: dict[str, Attribute] = {}
    for keyword, name in _BUFFERS.items():
        start, part = parser.pos, Signature()
        if parser.parse_optional_keyword(keyword):
            part.parse_inputs(parser)
        if len(part.arguments) != len(part.inputs):
            parser.raise_error("expected a name for each buffer", start)
        if any(part.of_inputs):
            if name not in op_class._layout.property_names:
                parser.raise_error("this op's buffers take no attributes", start)
            spelt[name] = as_array(part.of_inputs)
        buffers += part.arguments
        spelt.setdefault(_COUNT, IntegerAttr(len(buffers), i64))
    return buffers, spelt


def _print_buffers(printer: Printer, op: Any, buffers: Sequence[BlockArgument]) -> None:
    stored = op.attributes.get(_COUNT)
    require(isinstance(stored, IntegerAttr) and stored.type == i64, f"no '{_COUNT}'")
    count = stored.value.data
    require(0 <= count <= len(buffers), f"'{_COUNT}' is out of range")
    for keyword, part in zip(_BUFFERS, (buffers[:count], buffers[count:]), strict=True):
        listed = dictionaries_of(op.properties.get(_BUFFERS[keyword]), len(part))
        for index, (buffer, entries) in enumerate(zip(part, listed, strict=True)):
            write(
                printer, ", " if index else f" {keyword}(", buffer, " : ", buffer.type
            )
            printer.print_op_attributes(entries)
            print_location(printer, buffer)
        printer.print_string(")" * bool(part))


@native.syntax("gpu.func")
class Func:
    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        name, signature = parser.parse_symbol_name(), Signature.parse(parser)
        buffers, spelt = _parse_buffers(parser, op_class)
        attributes = signature.with_attributes(
            parser,
            sym_name=name,
            function_type=FunctionType.from_lists(signature.inputs, signature.outputs),
            **spelt,
            **pieces.parse_flag(parser, "kernel", _KERNEL),
        )
        body = parser.parse_region([*signature.arguments, *buffers] or None)
        return op_class.create(attributes=attributes, regions=[body])

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        inputs, outputs = op.function_type.inputs.data, op.function_type.outputs.data
        write(printer, " ", SymbolRefAttr(op.attributes["sym_name"]))
        print_signature(printer, op, inputs, outputs, has_more_arguments=True)
        _print_buffers(printer, op, pieces.entry_arguments(op)[len(inputs) :])
        spelt = ["arg_attrs", "function_type", "res_attrs", "sym_name", _COUNT]
        spelt += op.properties.keys() & _BUFFERS.values()
        if op.attributes.get(_KERNEL) == UnitAttr():
            printer.print_string(" kernel")
            spelt.append(_KERNEL)
        pieces.print_attributes(printer, op, spelt, keyword=True)
        printer.print_string(" ")
        printer.print_region(op.regions[0], print_entry_block_args=False)


@native.syntax("gpu.module")
class Module:
    """`@name <handler> [targets] attributes {...} {body}`. MLIR 20 made it a format."""

    _RULES = RegionRules(has_block=True, terminator="gpu.module_end")

    @classmethod
    def parse(cls, parser: Parser, op_class: type[Operation]) -> Operation:
        spelt: dict[str, Attribute] = {"sym_name": parser.parse_symbol_name()}
        if parser.parse_optional_punctuation("<"):
            spelt["offloadingHandler"] = parser.parse_attribute()
            parser.parse_punctuation(">")
        if peek(parser) == "[":
            spelt["targets"] = parser.parse_attribute()
        return op_class.create(
            attributes=pieces.parse_attributes(parser, keyword=True) | spelt,
            regions=[cls._RULES.parse(parser)],
        )

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        write(printer, " ", SymbolRefAttr(op.get_attr_or_prop("sym_name")))
        if "offloadingHandler" in op.properties:
            write(printer, " <", op.offloadingHandler, ">")
        if "targets" in op.properties:
            write(printer, " ", op.properties["targets"])
        pieces.print_attributes(printer, op, [*op.properties, "sym_name"], keyword=True)
        printer.print_string(" ")
        cls._RULES.print(printer, op.regions[0])


@native.syntax("gpu.launch", having="$asyncDependencies")
class Launch:
    """`blocks(%x, %y, %z) in (%nx = %a, ...) threads(...) in (...) {body}`"""

    # For each level, where its ids and sizes start among the body's arguments, and the
    # name of its operands.
    _LEVELS = {
        "clusters": (12, 15, "cluster"),
        "blocks": (0, 6, "grid"),
        "threads": (3, 9, "block"),
    }
    _SYMBOLS = ("module", "function")

    @classmethod
    def _levels(cls, op_class: type) -> dict[str, tuple[int, int, str]]:
        return {
            level: places
            for level, places in cls._LEVELS.items()
            if hasattr(op_class, f"{places[2]}SizeX")
        }

    @classmethod
    def parse(cls, parser: Parser, op_class: Any) -> Operation:
        token: Out[Any] = Out(None)
        awaited: Out[list[Any]] = Out([])
        AsyncDependencies.parse(parser, token, awaited)
        token_type = pieces.read_type(parser, "!gpu.async.token")
        groups = [pieces.resolve(parser, awaited.value, token_type)]
        sizes: dict[str, Sequence[SSAValue]] = {}
        places: dict[int, list[Parser.Argument]] = {}
        levels = cls._levels(op_class)
        for level, (first_id, first_size, _) in levels.items():
            if level == "clusters" and peek(parser) != level:
                continue
            parser.parse_keyword(level)
            start, places[first_id] = parser.pos, typed(parse_names(parser), _INDEX)
            if len(places[first_id]) != 3:
                parser.raise_error("expected three names", start)
            parser.parse_keyword("in")
            pairs = Carried.parse_assignments(parser)
            places[first_size], sizes[level], _ = Carried.resolve(
                parser, pairs, [_INDEX] * 3, start
            )
        for level in sorted(levels, key=levels.__getitem__):
            groups += [[v] for v in sizes[level]] if level in sizes else [[]] * 3
        has_size = parser.parse_optional_keyword("dynamic_shared_memory_size")
        groups.append([parser.parse_operand(i32)] if has_size else [])
        properties = pieces.segment_sizes(*groups)
        for name in cls._SYMBOLS:
            if hasattr(op_class, name) and parser.parse_optional_keyword(name):
                with parser.in_parens():
                    properties[name] = parser.parse_attribute()
        buffers, spelt = (
            _parse_buffers(parser, op_class) if op_class._release >= 17 else ([], {})
        )
        arguments = [argument for place in sorted(places) for argument in places[place]]
        op: Operation = op_class.create(
            operands=[value for group in groups for value in group],
            result_types=[] if token.value is None else [token.value],
            properties=properties,
            regions=[parser.parse_region([*arguments, *buffers])],
            attributes=pieces.parse_attributes(parser) | spelt,
        )
        return op

    @classmethod
    def print(cls, printer: Printer, op: Any) -> None:
        arguments, count = pieces.entry_arguments(op), 0
        if op.results or op.asyncDependencies:
            printer.print_string(" ")
            token = next(iter(op.result_types), None)
            AsyncDependencies.print(printer, token, op.asyncDependencies)
        for level, (first_id, first_size, name) in cls._levels(type(op)).items():
            sizes = [getattr(op, f"{name}Size{axis}") for axis in "XYZ"]
            if sizes != [None] * 3:
                ids = arguments[first_id : first_id + 3]
                require(types_of(ids) == [_INDEX] * 3, "an id is no index")
                write(printer, f" {level}(", ids, ") in")
                names = arguments[first_size : first_size + 3]
                print_carried(printer, " ", names, sizes)
                count += 6
        if op.dynamicSharedMemorySize is not None:
            write(printer, " dynamic_shared_memory_size ", op.dynamicSharedMemorySize)
        for name in cls._SYMBOLS:
            if name in op.properties:
                write(printer, f" {name}(", op.properties[name], ")")
        if op._release >= 17:
            _print_buffers(printer, op, arguments[count:])
        printer.print_string(" ")
        printer.print_region(op.regions[0], print_entry_block_args=False)
        pieces.print_attributes(printer, op, [*cls._SYMBOLS, _COUNT])


@native.syntax("gpu.warp_execute_on_lane_0")
class Warp(WarpSyntax):
    rules = RegionRules(has_block=True, terminator="gpu.yield")


@native.directive("mlir::gpu::OffloadingHandler")
class OffloadingHandler:
    """`<#handler>`. Without one, the first object is selected."""

    _IMPLIED = "#gpu.select_object"

    @classmethod
    def parse(cls, parser: Parser, handler: Out[Any]) -> None:
        if peek(parser) != "<":
            make: Any = parser.ctx.get_attr(cls._IMPLIED[1:])
            handler.value = make()
            return
        with parser.in_angle_brackets():
            handler.value = parser.parse_attribute()

    @classmethod
    def print(cls, printer: Printer, handler: Attribute | None) -> None:
        require(handler is not None, "it would read back with a handler")
        if str(handler) != cls._IMPLIED:
            write(printer, "<", handler, ">")


@native.directive("mlir::gpu::LaunchDimType")
class LaunchDimType:
    @staticmethod
    def parse(parser: Parser, type: Out[Any], cluster: Any, *others: Out[Any]) -> None:
        has_type = parser.parse_optional_punctuation(":")
        type.value = parser.parse_type() if has_type else _INDEX
        for other in others:
            other.value = None if cluster is None else type.value

    @staticmethod
    def print(printer: Printer, type: Attribute, cluster: Any, *others: Any) -> None:
        wanted = None if cluster is None else type
        require(all(other == wanted for other in others), "the sizes differ in type")
        if type != _INDEX:
            write(printer, ": ", type)


@native.directive("mlir::gpu::LaunchFuncOperands")
class LaunchFuncOperands:
    @staticmethod
    def parse(parser: Parser, names: Out[list[Any]], types: Out[list[Any]]) -> None:
        def parse_one() -> None:
            names.value.append(parser.parse_unresolved_operand())
            types.value.append(pieces.parse_colon_type(parser))

        if parser.parse_optional_keyword("args"):
            parser.parse_list(parser.Delimiter.PAREN, parse_one)

    @staticmethod
    def print(printer: Printer, values: Sequence[SSAValue], types: Any) -> None:
        if values:
            write(printer, "args(")
            printer.print_list(values, lambda v: write(printer, v, " : ", v.type))
            write(printer, ")")


@native.directive("mlir::gpu::AllReduceOperation")
class AllReduceOperation:
    @staticmethod
    def parse(parser: Parser, operation: Out[Any]) -> None:
        if keyword := parser.parse_optional_identifier():
            make: Any = parser.ctx.get_attr("gpu.all_reduce_op")
            operation.value = make(keyword)

    @staticmethod
    def print(printer: Printer, operation: Any) -> None:
        if operation is not None:
            printer.print_string(str(operation.value))


@native.directive("mlir::gpu::AsyncDependencies")
class AsyncDependencies:
    """`async [%token, ...]`, either part of which may be missing."""

    @staticmethod
    def parse(parser: Parser, token: Out[Any], dependencies: Out[list[Any]]) -> None:
        if parser.parse_optional_keyword("async"):
            token.value = pieces.read_type(parser, "!gpu.async.token")
        if peek(parser) == "[":
            dependencies.value = pieces.parse_operands(parser, "[]")

    @staticmethod
    def print(
        printer: Printer, token: Attribute | None, dependencies: Sequence[SSAValue]
    ) -> None:
        if token is not None:
            printer.print_string("async " if dependencies else "async")
        if dependencies:
            write(printer, "[", dependencies, "]")
