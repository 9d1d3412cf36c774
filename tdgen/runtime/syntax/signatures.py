"""The syntax of functions and calls: `@name(%a: i32 {...}) -> i32 attributes {...} {...}`.

Natives use it as it is, and translated C++ through `mlir_api/signatures.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, FunctionType, StringAttr
from xdsl.ir import Attribute, Operation, Region
from xdsl.parser import Parser
from xdsl.printer import Printer

from ..compat.printing import print_location
from ..compat.symbols import VISIBILITIES
from .pieces import parse_attributes, require, types_of, unspelt_attributes
from .protocol import Unprintable

_Entries = Mapping[str, Attribute]


class Names(NamedTuple):
    """The attributes that hold a function's type, and those of its inputs and outputs."""

    type: str = "function_type"
    of_inputs: str = "arg_attrs"
    of_outputs: str = "res_attrs"


_USUAL = Names()


class Signature:
    """A function's parameters and results, as its custom form has them."""

    def __init__(self, names: Names = _USUAL) -> None:
        self._names = names
        # Empty if the inputs have no names.
        self.arguments: list[Parser.Argument] = []
        self.inputs: list[Attribute] = []
        self.outputs: list[Attribute] = []
        self.of_inputs: list[_Entries] = []
        self.of_outputs: list[_Entries] = []
        self.is_variadic = False

    @classmethod
    def parse(
        cls, parser: Parser, names: Names = _USUAL, *, allow_variadic: bool = False
    ) -> Signature:
        self = cls(names)
        self.parse_inputs(parser, allow_variadic)
        if parser.parse_optional_punctuation("->"):
            self.parse_outputs(parser)
        return self

    def parse_inputs(self, parser: Parser, allow_variadic: bool = False) -> None:
        def parse_one() -> None:
            if self.is_variadic:
                parser.raise_error(
                    "variadic arguments must be in the end of the argument list"
                )
            if allow_variadic and parser.parse_optional_punctuation("..."):
                self.is_variadic = True
                return
            start, argument = parser.pos, parser.parse_optional_argument()
            if self.inputs and bool(argument) != bool(self.arguments):
                wanted = "type instead of " if argument else ""
                parser.raise_error(f"expected {wanted}SSA identifier", start)
            self.inputs.append(argument.type if argument else parser.parse_type())
            self.of_inputs.append(parser.parse_optional_dictionary_attr_dict())
            location = parser.parse_optional_location()
            if argument:
                argument.location = location
                self.arguments.append(argument)

        parser.parse_list(parser.Delimiter.PAREN, parse_one)

    def parse_outputs(self, parser: Parser) -> None:
        def parse_one() -> None:
            self.outputs.append(parser.parse_type())
            self.of_outputs.append(parser.parse_optional_dictionary_attr_dict())

        parens = parser.Delimiter.PAREN
        if parser.parse_optional_comma_separated_list(parens, parse_one) is None:
            self.outputs.append(parser.parse_type())
            self.of_outputs.append({})

    @property
    def attributes(self) -> dict[str, Attribute]:
        """Those of the inputs and of the outputs, each only if one is not empty."""
        pairs = zip(self._names[1:], (self.of_inputs, self.of_outputs), strict=True)
        return {name: as_array(listed) for name, listed in pairs if any(listed)}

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
        for name in attributes:
            if name in own or (name == "sym_visibility" and name in spelt):
                parser.raise_error(
                    f"'{name}' is an inferred attribute and should not be specified in"
                    " the explicit attribute dictionary",
                    start,
                )
        return attributes | own


def as_array(dictionaries: Sequence[_Entries]) -> Attribute:
    return ArrayAttr([DictionaryAttr(dict(each)) for each in dictionaries])


def parse_function(
    parser: Parser,
    names: Names,
    make_type: Callable[[Signature], Attribute | None],
    allow_variadic: bool = False,
) -> tuple[dict[str, Attribute], Region]:
    """All that follows the name of the op. It gives the attributes and the body."""
    visibility = parser.parse_optional_visibility_keyword()
    name, start = parser.parse_symbol_name(), parser.pos
    signature = Signature.parse(parser, names, allow_variadic=allow_variadic)
    if (type := make_type(signature)) is None:
        parser.raise_error("failed to construct function type", start)
    attributes = signature.with_attributes(
        parser, sym_name=name, sym_visibility=visibility, **{names.type: type}
    )
    return attributes, signature.parse_body(parser)


def print_inputs(
    printer: Printer,
    types: Sequence[Attribute],
    dictionaries: Attribute | None,
    body: Region | None,
    is_variadic: bool,
    has_more_arguments: bool = False,
) -> None:
    entry, write = body.first_block if body else None, printer.stream.write
    arguments = () if entry is None else entry.args
    if entry is not None:
        arguments = arguments[: len(types)] if has_more_arguments else arguments
        require(types_of(arguments) == list(types), "the body has other arguments")
    lead = "("
    for index, entries in enumerate(dictionaries_of(dictionaries, len(types))):
        write(lead)
        lead = ", "
        if entry is not None:
            printer.print_ssa_value(arguments[index])
            write(": ")
        printer.print_attribute(types[index])
        if entries:
            printer.print_op_attributes(entries)
        if entry is not None and printer.print_debuginfo:
            print_location(printer, arguments[index])
    write(f"{lead}...)" if is_variadic else ")" if types else "()")


def print_outputs(
    printer: Printer,
    types: Sequence[Attribute],
    dictionaries: Attribute | None,
    needs_arrow: bool = False,
) -> None:
    listed = dictionaries_of(dictionaries, len(types))
    if not (types or needs_arrow):
        return
    is_bare = len(types) == 1 and not (listed[0] or type(types[0]) is FunctionType)
    printer.print_string(" -> " if is_bare else " -> (")
    for index, entries in enumerate(listed):
        if index:
            printer.print_string(", ")
        printer.print_attribute(types[index])
        if entries:
            printer.print_op_attributes(entries)
    if not is_bare:
        printer.print_string(")")


def dictionaries_of(array: Any, count: int) -> list[_Entries]:
    """The reverse of `as_array`, for an array that is absent if all would be empty."""
    if array is None:
        return [{}] * count
    found = [entry.data for entry in array.data]
    if len(found) != count or not any(found):
        raise Unprintable("the attributes of a signature would read back changed")
    return found


def print_signature(
    printer: Printer,
    op: Operation,
    inputs: Sequence[Attribute],
    outputs: Sequence[Attribute],
    names: Names = _USUAL,
    *,
    is_variadic: bool = False,
    has_more_arguments: bool = False,
) -> None:
    body = op.regions[0] if op.regions else None
    find = (op.attributes | op.properties).get
    of_inputs = find(names.of_inputs)
    print_inputs(printer, inputs, of_inputs, body, is_variadic, has_more_arguments)
    print_outputs(printer, outputs, find(names.of_outputs))


def print_attributes_and_body(
    printer: Printer, op: Operation, spelt: Collection[str]
) -> None:
    _print_rest(printer, op, unspelt_attributes(op, (*_USUAL[1:], *spelt)))


def _print_rest(printer: Printer, op: Operation, attributes: _Entries) -> None:
    if attributes:
        printer.print_op_attributes(attributes, print_keyword=True)
    if (entry := op.regions[0].first_block) is not None:
        printer.print_string(" ")
        printer.print_region(op.regions[0], False, not entry.args)


def print_function(
    printer: Printer,
    op: Operation,
    names: Names,
    unspelt: Callable[[Any, Collection[str]], _Entries] = unspelt_attributes,
    is_variadic: bool = False,
) -> None:
    """`unspelt` gives the entries of the op's dictionary, other than those named."""
    spelt = ("sym_name", "sym_visibility", *names)
    name, visibility, type = map((op.attributes | op.properties).get, spelt[:3])
    if not (isinstance(name, StringAttr) and isinstance(type, FunctionType)):
        raise Unprintable("a function needs a name and a builtin function type")
    if visibility is None:
        printer.print_string(" ")
    elif isinstance(visibility, StringAttr) and visibility.data in VISIBILITIES:
        printer.print_string(f" {visibility.data} ")
    else:
        raise Unprintable("the visibility is unknown")
    printer.print_symbol_name(name)
    inputs, outputs = type.inputs.data, type.outputs.data
    print_signature(printer, op, inputs, outputs, names, is_variadic=is_variadic)
    _print_rest(printer, op, unspelt(op, spelt))
