"""The syntax of function-like ops."""

from typing import Any

from xdsl.dialects.builtin import FunctionType
from xdsl.ir import Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...syntax.protocol import Unprintable
from ...syntax.signatures import Names, Signature, parse_function, print_function

# Before MLIR 15, the attribute was called `type`.
_NAMES, _OLD_NAMES = Names(), Names("type")


def _names(op_class: Any) -> Names:
    known = op_class._layout.property_names
    return _OLD_NAMES if _NAMES.type not in known and "type" in known else _NAMES


def _type(signature: Signature) -> FunctionType:
    return FunctionType.from_lists(signature.inputs, signature.outputs)


@native.syntax("mlir::FunctionOpInterface")
class FunctionSyntax:
    """What `function_interface_impl::parseFunctionOp` and `printFunctionOp` do."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        attributes, body = parse_function(parser, _names(op_class), _type)
        return op_class.create(attributes=attributes, regions=[body])

    @staticmethod
    def print(printer: Printer, op: Operation) -> None:
        print_function(printer, op, _names(op))


class ReadAsFunction(FunctionSyntax):
    """For an op whose own tools may not read the usual syntax."""

    @staticmethod
    def print(printer: Printer, op: Operation) -> None:
        raise Unprintable(f'printing needs @native.syntax("{op.name}")')
