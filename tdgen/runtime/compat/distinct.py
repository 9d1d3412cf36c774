"""MLIR's `distinct[0]<>`, which xDSL lacks, for the parameters that hold one."""

from typing import Self

from xdsl.dialects.builtin import IntAttr, UnitAttr
from xdsl.ir import Attribute, BuiltinAttribute, ParametrizedAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer


@irdl_attr_definition
class DistinctAttr(ParametrizedAttribute, BuiltinAttribute):
    """Its number tells it from the others of its file."""

    name = "distinct"

    number: IntAttr
    referenced: Attribute

    @classmethod
    def parse(cls, parser: AttrParser) -> Self:
        parser.parse_keyword("distinct")
        with parser.in_square_brackets():
            number = parser.parse_integer(allow_boolean=False, allow_negative=False)
        with parser.in_angle_brackets():
            referenced = parser.parse_optional_attribute()
        return cls(IntAttr(number), UnitAttr() if referenced is None else referenced)

    def print_builtin(self, printer: Printer) -> None:
        printer.print_string(f"distinct[{self.number.data}]")
        with printer.in_angle_brackets():
            if not isinstance(self.referenced, UnitAttr):
                printer.print_attribute(self.referenced)
