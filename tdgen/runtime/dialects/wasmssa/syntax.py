"""The syntax that the `wasmssa` dialect has in C++."""

from typing import Any

from xdsl.dialects.builtin import FunctionType, SymbolRefAttr, UnitAttr
from xdsl.ir import Attribute, Operation, Region
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.parsing import peek
from ...syntax import pieces
from ...syntax.keywords import sibling
from ...syntax.pieces import require, write
from ...syntax.protocol import Out
from ...syntax.signatures import (
    Names,
    Signature,
    parse_function,
    print_attributes_and_body,
    print_signature,
)

_NAMES = Names("functionType")


def _reference(parser: Parser) -> Any:
    return parser.ctx.get_type("wasmssa.local")


@native.syntax("wasmssa.func", having="$exported")
class Func:
    """As `func.func`, but each argument is a reference to what the type has as input."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        def make_type(signature: Signature) -> Attribute:
            locals: list[Any] = signature.inputs
            if not all(isinstance(local, _reference(parser)) for local in locals):
                parser.raise_error("each argument must be a !wasmssa.local", start)
            inputs = [local.elementType for local in locals]
            return FunctionType.from_lists(inputs, signature.outputs)

        flag, start = pieces.parse_flag(parser, "exported"), parser.pos
        if not flag and not peek(parser).startswith("@"):
            parser.raise_error("expected 'exported' or a name")
        attributes, body = parse_function(parser, _NAMES, make_type)
        return op_class.create(attributes=attributes | flag, regions=[body])

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require("sym_visibility" not in op.attributes, "the form has no visibility")
        reference = sibling(type(op), "types").LocalRefType
        inputs = [*map(reference, op.functionType.inputs)]
        write(printer, " exported" * bool(op.exported), " ", SymbolRefAttr(op.sym_name))
        print_signature(printer, op, inputs, op.functionType.outputs.data)
        print_attributes_and_body(printer, op, ["exported", "sym_name", _NAMES.type])


@native.syntax("wasmssa.global", having="$exported")
class Global:
    """`exported @name type mutable : {initializer}`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        spelt = pieces.parse_flag(parser, "exported")
        spelt |= {"sym_name": parser.parse_symbol_name(), "type": parser.parse_type()}
        spelt |= pieces.parse_flag(parser, "mutable", "isMutable")
        parser.parse_punctuation(":")
        return op_class.create(properties=spelt, regions=[parser.parse_region()])

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(not op.attributes, "the form has no dictionary")
        write(printer, " exported" * bool(op.exported), " ", SymbolRefAttr(op.sym_name))
        write(
            printer, " ", op.properties["type"], " mutable" * bool(op.isMutable), " : "
        )
        printer.print_region(op.regions[0])


@native.syntax("wasmssa.import_global")
class ImportGlobal:
    """`"name" from "module" as @name mutable : type`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        spelt = {"importName": pieces.parse_string(parser)}
        parser.parse_keyword("from")
        spelt["moduleName"] = pieces.parse_string(parser)
        parser.parse_keyword("as")
        spelt["sym_name"] = parser.parse_symbol_name()
        # MLIR passes over any other word, and its manual has `nested` here.
        if parser.parse_optional_identifier() == "mutable":
            spelt["isMutable"] = UnitAttr()
        spelt["type"] = pieces.parse_colon_type(parser)
        return op_class.create(properties=spelt)

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(not op.attributes, "the form has no dictionary")
        write(printer, " ", op.importName, " from ", op.moduleName)
        write(
            printer, " as ", SymbolRefAttr(op.sym_name), " mutable" * bool(op.isMutable)
        )
        write(printer, " : ", op.properties["type"])


@native.directive("mlir::wasmssa::ElseRegion")
class Else:
    @staticmethod
    def parse(parser: Parser, region: Out[Any]) -> None:
        has_else = parser.parse_optional_keyword("else")
        region.value = parser.parse_region() if has_else else Region()

    @staticmethod
    def print(printer: Printer, region: Region) -> None:
        if region.first_block is not None:
            printer.print_string("else ")
            printer.print_region(region)
