"""The syntax of function-like ops: `@name(%a: i32 {...}) -> i32 attributes {...} {...}`."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, FunctionType, StringAttr
from xdsl.ir import Attribute, Operation, Region
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...compat.printing import print_location
from ...syntax.pieces import (
    parse_attributes,
    print_attributes,
    require,
    types_of,
)
from ...syntax.protocol import Unprintable

_VISIBILITIES = ("nested", "private", "public")


@dataclass
class Signature:
    """A function's parameters and results, as its custom form has them."""

    arguments: list[Parser.Argument] = field(default_factory=list[Parser.Argument])
    inputs: list[Attribute] = field(default_factory=list[Attribute])
    outputs: list[Attribute] = field(default_factory=list[Attribute])
    is_variadic: bool = False
    # `arg_attrs` and `res_attrs`, each only if it has an entry that is not empty.
    attributes: dict[str, Attribute] = field(default_factory=dict[str, Attribute])

    @classmethod
    def parse(cls, parser: Parser, *, allow_variadic: bool = False) -> Signature:
        self, start = cls(), parser.pos

        def parse_input() -> DictionaryAttr | None:
            if self.is_variadic:
                parser.raise_error("'...' must end the list of arguments")
            if allow_variadic and parser.parse_optional_punctuation("..."):
                self.is_variadic = True
                return None
            argument = parser.parse_optional_argument()
            self.inputs.append(argument.type if argument else parser.parse_type())
            attributes = DictionaryAttr(parser.parse_optional_attr_dict())
            location = parser.parse_optional_location()
            if argument:
                argument.location = location
                self.arguments.append(argument)
            return attributes

        def parse_output() -> DictionaryAttr:
            self.outputs.append(parser.parse_type())
            return DictionaryAttr(parser.parse_optional_attr_dict())

        self._keep("arg_attrs", parser.parse_list(parser.Delimiter.PAREN, parse_input))
        if 0 < len(self.arguments) < len(self.inputs):
            parser.raise_error("either all arguments have names or none has", start)
        if parser.parse_optional_punctuation("->"):
            listed = parser.parse_optional_comma_separated_list(
                parser.Delimiter.PAREN, parse_output
            )
            if listed is None:
                self.outputs.append(parser.parse_type())
            self._keep("res_attrs", listed or [])
        return self

    def _keep(self, name: str, entries: Sequence[DictionaryAttr | None]) -> None:
        dictionaries = [entry for entry in entries if entry is not None]
        if any(dictionary.data for dictionary in dictionaries):
            self.attributes[name] = ArrayAttr(dictionaries)

    def parse_body(self, parser: Parser) -> Region:
        start = parser.pos
        body = parser.parse_optional_region(self.arguments or None)
        if body is not None and body.first_block is None:
            parser.raise_error("expected non-empty function body", start)
        return Region() if body is None else body

    def with_attributes(
        self, parser: Parser, **spelt: Attribute | None
    ) -> dict[str, Attribute]:
        """Parse `attributes {...}`, and add what the rest of the form has spelt."""
        start = parser.pos
        attributes = parse_attributes(parser, keyword=True)
        own = {k: v for k, v in spelt.items() if v is not None} | self.attributes
        for name in (
            own.keys() | {"sym_visibility"} & spelt.keys()
        ) & attributes.keys():
            parser.raise_error(
                f"'{name}' is an inferred attribute and should not be specified in the"
                " explicit attribute dictionary",
                start,
            )
        return attributes | own


def print_signature(
    printer: Printer,
    op: Operation,
    inputs: Sequence[Attribute],
    outputs: Sequence[Attribute],
    *,
    is_variadic: bool = False,
    has_more_arguments: bool = False,
) -> None:
    entry = op.regions[0].first_block if op.regions else None
    if entry is not None:
        arguments = entry.args[: len(inputs)] if has_more_arguments else entry.args
        require(types_of(arguments) == list(inputs), "the body has other arguments")
    printer.print_string("(")
    for index, attributes in enumerate(_entries(op, "arg_attrs", len(inputs))):
        if index:
            printer.print_string(", ")
        if entry is not None:
            printer.print_ssa_value(entry.args[index])
            printer.print_string(": ")
        printer.print_attribute(inputs[index])
        if attributes:
            printer.print_op_attributes(attributes)
        if entry is not None:
            print_location(printer, entry.args[index])
    printer.print_string(f"{', ' * bool(inputs)}...)" if is_variadic else ")")
    if not outputs:
        _entries(op, "res_attrs", 0)
        return
    entries = _entries(op, "res_attrs", len(outputs))
    is_bare = len(outputs) == 1 and not (entries[0] or type(outputs[0]) is FunctionType)
    printer.print_string(" -> " if is_bare else " -> (")
    for index, attributes in enumerate(entries):
        if index:
            printer.print_string(", ")
        printer.print_attribute(outputs[index])
        if attributes:
            printer.print_op_attributes(attributes)
    if not is_bare:
        printer.print_string(")")


def _entries(op: Operation, name: str, count: int) -> list[dict[str, Attribute]]:
    array: Any = op.get_attr_or_prop(name)
    if array is None:
        return [{}] * count
    entries = [dict(entry.data) for entry in array]
    require(len(entries) == count and any(entries), f"'{name}' would read back changed")
    return entries


def print_attributes_and_body(
    printer: Printer, op: Operation, spelt: Collection[str]
) -> None:
    print_attributes(printer, op, {"arg_attrs", "res_attrs", *spelt}, keyword=True)
    if (entry := op.regions[0].first_block) is not None:
        printer.print_string(" ")
        printer.print_region(
            op.regions[0],
            print_entry_block_args=False,
            print_empty_block=not entry.args,
        )


def _type_attribute(op_class: Any) -> str:
    """Before MLIR 15 it was called `type`."""
    names = op_class._layout.property_names
    return (
        "type" if "type" in names and "function_type" not in names else "function_type"
    )


@native.syntax("mlir::FunctionOpInterface")
class FunctionSyntax:
    """What `function_interface_impl::parseFunctionOp` and `printFunctionOp` do."""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        visibility = parser.parse_optional_visibility_keyword()
        name = parser.parse_symbol_name()
        signature = Signature.parse(parser)
        type = FunctionType.from_lists(signature.inputs, signature.outputs)
        attributes = signature.with_attributes(
            parser,
            sym_name=name,
            sym_visibility=visibility,
            **{_type_attribute(op_class): type},
        )
        return op_class.create(
            attributes=attributes, regions=[signature.parse_body(parser)]
        )

    @staticmethod
    def print(printer: Printer, op: Operation) -> None:
        spelt = ("sym_name", "sym_visibility", _type_attribute(op))
        name, visibility, type = map(op.get_attr_or_prop, spelt)
        if not (isinstance(name, StringAttr) and isinstance(type, FunctionType)):
            raise Unprintable("a function needs a name and a function type")
        printer.print_string(" ")
        if visibility is not None:
            assert isinstance(visibility, StringAttr)
            require(visibility.data in _VISIBILITIES, "the visibility is unknown")
            printer.print_string(f"{visibility.data} ")
        printer.print_symbol_name(name)
        print_signature(printer, op, type.inputs.data, type.outputs.data)
        print_attributes_and_body(printer, op, spelt)
