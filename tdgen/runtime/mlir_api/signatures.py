"""The syntax of functions and calls: `function_interface_impl` and `call_interface_impl`."""

from collections.abc import Callable, Sequence

from xdsl.dialects.builtin import FunctionType
from xdsl.ir import Attribute, Operation, Region
from xdsl.parser import Parser
from xdsl.printer import Printer

from ..compat.parsing import peek
from ..syntax.protocol import Unprintable
from . import making, named, parsing, printing, types
from .attributes import entries, items, string, text
from .op_parsing import Argument, parse_optional_argument, parse_optional_region
from .opaque import NULL
from .operations import all_attributes, attribute_of
from .parsing import accept, expect, fail
from .printing import write
from .states import State

# The attributes that hold a function's type, and those of its arguments and results.
_Names = tuple[str, str, str]
_MakeType = Callable[[Sequence[Attribute], Sequence[Attribute], bool, str], Attribute]
_VISIBILITIES = ("nested", "private", "public")


def parse_visibility(parser: Parser, attributes: list[named.Entry]) -> bool:
    if word := parser.parse_optional_keyword_in(_VISIBILITIES):
        attributes.append(("sym_visibility", string(word)))
    return word is not None


def _dictionary(parser: Parser) -> Attribute:
    return making.dictionary(parser.parse_optional_dictionary_attr_dict().items())


def _parse_typed(
    parser: Parser, found: list[Attribute], dictionaries: list[Attribute]
) -> None:
    def parse_one() -> None:
        found.append(parsing.parse_type(parser))
        dictionaries.append(_dictionary(parser))

    parsing.parse_list(parser, "()", parse_one)


def parse_results(
    parser: Parser, results: list[Attribute], dictionaries: list[Attribute]
) -> None:
    if peek(parser) == "(":
        _parse_typed(parser, results, dictionaries)
    else:
        results.append(parsing.parse_type(parser))
        dictionaries.append(NULL)


def parse_call_signature(
    parser: Parser,
    inputs: list[Attribute],
    of_inputs: list[Attribute],
    results: list[Attribute],
    of_results: list[Attribute],
    needs_arrow: bool,
) -> None:
    _parse_typed(parser, inputs, of_inputs)
    if needs_arrow or peek(parser) == "->":
        expect(parser, "->")
        parse_results(parser, results, of_results)


def parse_signature(
    parser: Parser,
    allows_variadic: bool,
    arguments: list[Argument],
    results: list[Attribute],
    of_results: list[Attribute],
) -> bool:
    """Gives whether the function is variadic."""
    is_variadic = False

    def parse_one() -> None:
        nonlocal is_variadic
        if is_variadic:
            fail(parser, "variadic arguments must be in the end of the argument list")
        if allows_variadic and accept(parser, "..."):
            is_variadic = True
            return
        start, argument = parser.pos, Argument()
        is_named = parse_optional_argument(parser, argument, True, True)
        if arguments and is_named != (arguments[-1].name is not None):
            wanted = "type instead of SSA identifier" if is_named else "SSA identifier"
            fail(parser, f"expected {wanted}", start)
        if not is_named:
            argument.type = parsing.parse_type(parser)
            argument.attributes = _dictionary(parser)
            argument.location = parser.parse_optional_location()
        arguments.append(argument)

    parsing.parse_list(parser, "()", parse_one)
    if accept(parser, "->"):
        parse_results(parser, results, of_results)
    return is_variadic


def add_dictionaries(
    state: State, name: str, dictionaries: Sequence[Attribute]
) -> None:
    if any(map(entries, dictionaries)):
        filled = (making.dictionary(entries(each)) for each in dictionaries)
        state.attributes.append((name, making.array(filled)))


def parse_function(
    parser: Parser,
    state: State,
    allows_variadic: bool,
    make_type: _MakeType,
    names: _Names,
) -> None:
    arguments: list[Argument] = []
    results: list[Attribute] = []
    of_results: list[Attribute] = []
    parse_visibility(parser, state.attributes)
    state.attributes.append(("sym_name", parsing.parse_symbol_name(parser)))
    start = parser.pos
    is_variadic = parse_signature(
        parser, allows_variadic, arguments, results, of_results
    )
    type = make_type(
        [argument.type for argument in arguments], results, is_variadic, ""
    )
    if type is NULL:
        fail(parser, "failed to construct function type", start)
    start, written = parser.pos, dict(parsing.parse_attributes_with_keyword(parser))
    for name in written.keys() & {"sym_visibility", "sym_name", names[0]}:
        reason = "is an inferred attribute and should not be specified in the explicit"
        fail(parser, f"'{name}' {reason} attribute dictionary", start)
    state.attributes += [(names[0], type), *written.items()]
    add_dictionaries(state, names[1], [argument.attributes for argument in arguments])
    add_dictionaries(state, names[2], of_results)
    start, body = parser.pos, state.add_region()
    if parse_optional_region(parser, body, arguments, False) and not body.first_block:
        fail(parser, "expected non-empty function body", start)


def _entries_of(array: Attribute, count: int) -> list[Sequence[named.Entry]]:
    if array is NULL:
        return [()] * count
    found: list[Sequence[named.Entry]] = [entries(each) for each in items(array)]
    if len(found) != count or not any(found):
        raise Unprintable("the attributes of a signature would read back changed")
    return found


def print_signature(
    printer: Printer,
    inputs: Sequence[Attribute],
    of_inputs: Attribute,
    is_variadic: bool,
    results: Sequence[Attribute],
    of_results: Attribute,
    body: Region | None,
    needs_arrow: bool,
) -> None:
    entry = body.first_block if body else None
    write(printer, "(")
    for index, listed in enumerate(_entries_of(of_inputs, len(inputs))):
        write(printer, ", " if index else "")
        if entry is None:
            write(printer, inputs[index])
            printing.print_attributes(printer, listed)
        elif entry.args[index].type == inputs[index]:
            printing.print_argument(printer, entry.args[index], listed, False)
        else:
            raise Unprintable("the body has other arguments")
    write(printer, f"{', ' * bool(inputs)}...)" if is_variadic else ")")
    dictionaries = _entries_of(of_results, len(results))
    if not any(dictionaries):
        printing.print_result_types(printer, results, not needs_arrow)
        return
    for index, listed in enumerate(dictionaries):
        write(printer, ", " if index else " -> (", results[index])
        printing.print_attributes(printer, listed)
    write(printer, ")")


def print_signature_of(
    printer: Printer,
    op: Operation,
    inputs: Sequence[Attribute],
    is_variadic: bool,
    results: Sequence[Attribute],
    names: _Names = ("function_type", "arg_attrs", "res_attrs"),
) -> None:
    of_inputs, of_results = (attribute_of(op, name) for name in names[1:])
    body = op.regions[0] if op.regions else None
    print_signature(
        printer, inputs, of_inputs, is_variadic, results, of_results, body, False
    )


def print_function(
    printer: Printer, op: Operation, is_variadic: bool, names: _Names
) -> None:
    type, visibility = attribute_of(op, names[0]), attribute_of(op, "sym_visibility")
    if not isinstance(type, FunctionType):
        raise Unprintable("the function's type is not a builtin one")
    if visibility is not NULL and text(visibility) not in _VISIBILITIES:
        raise Unprintable("the visibility is unknown")
    write(printer, " " if visibility is NULL else f" {text(visibility)} ")
    printing.print_symbol_name(printer, text(attribute_of(op, "sym_name")))
    inputs, results = types.input_types(type), types.output_types(type)
    print_signature_of(printer, op, inputs, is_variadic, results, names)
    elided = ("sym_name", "sym_visibility", *names)
    printing.print_attributes(printer, all_attributes(op), elided, " attributes ")
    if (entry := op.regions[0].first_block) is not None:
        write(printer, " ")
        printing.print_region(printer, op.regions[0], False, True, not entry.args)
