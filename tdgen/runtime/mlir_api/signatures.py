"""`function_interface_impl` and `call_interface_impl`, over `syntax/signatures.py`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from xdsl.ir import Attribute, Operation, Region
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.printer import Printer

from ..compat.parsing import peek
from ..syntax import signatures
from ..syntax.signatures import Names, Signature
from . import making, named
from .attributes import entries
from .op_parsing import Argument
from .opaque import NULL
from .operations import all_attributes
from .parsing import expect
from .states import State

_MakeType = Callable[[Sequence[Attribute], Sequence[Attribute], bool, str], Attribute]


def _or_none(attribute: Attribute) -> Attribute | None:
    return None if attribute is NULL else attribute


def _dictionaries(listed: Iterable[Mapping[str, Attribute]]) -> list[Attribute]:
    return [making.dictionary(each.items()) for each in listed]


def parse_visibility(parser: Parser, attributes: list[named.Entry]) -> bool:
    if (word := parser.parse_optional_visibility_keyword()) is not None:
        attributes.append(("sym_visibility", word))
    return word is not None


def parse_results(
    parser: Parser, results: list[Attribute], dictionaries: list[Attribute]
) -> None:
    (found := Signature()).parse_outputs(parser)
    results += found.outputs
    dictionaries += _dictionaries(found.of_outputs)


def parse_call_signature(
    parser: Parser,
    inputs: list[Attribute],
    of_inputs: list[Attribute],
    results: list[Attribute],
    of_results: list[Attribute],
    needs_arrow: bool,
) -> None:
    (found := Signature()).parse_inputs(parser)
    if found.arguments:
        parser.raise_error("expected non-function type", found.arguments[0].name)
    inputs += found.inputs
    of_inputs += _dictionaries(found.of_inputs)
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
    found = Signature.parse(parser, allow_variadic=allows_variadic)
    for index, attributes in enumerate(_dictionaries(found.of_inputs)):
        arguments.append(argument := Argument())
        argument.type, argument.attributes = found.inputs[index], attributes
        if found.arguments:
            argument.name = UnresolvedOperand(found.arguments[index].name, 0)
            argument.location = found.arguments[index].location
    results += found.outputs
    of_results += _dictionaries(found.of_outputs)
    return found.is_variadic


def add_dictionaries(
    state: State, name: str, dictionaries: Sequence[Attribute]
) -> None:
    if any(listed := [dict(entries(each)) for each in dictionaries]):
        state.attributes.append((name, signatures.as_array(listed)))


def parse_function(
    parser: Parser,
    state: State,
    allows_variadic: bool,
    make_type: _MakeType,
    names: tuple[str, str, str],
) -> None:
    attributes, body = signatures.parse_function(
        parser,
        Names(*names),
        lambda s: _or_none(make_type(s.inputs, s.outputs, s.is_variadic, "")),
        allows_variadic,
    )
    state.attributes += attributes.items()
    state.regions.append(body)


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
    signatures.print_inputs(
        printer, inputs, _or_none(of_inputs), body, is_variadic, True
    )
    signatures.print_outputs(printer, results, _or_none(of_results), needs_arrow)


def print_signature_of(
    printer: Printer,
    op: Operation,
    inputs: Sequence[Attribute],
    is_variadic: bool,
    results: Sequence[Attribute],
) -> None:
    signatures.print_signature(
        printer, op, inputs, results, is_variadic=is_variadic, has_more_arguments=True
    )


def print_function(
    printer: Printer, op: Operation, is_variadic: bool, names: tuple[str, str, str]
) -> None:
    signatures.print_function(printer, op, Names(*names), _unspelt, is_variadic)


def _unspelt(op: Operation, spelt: Collection[str]) -> dict[str, Attribute]:
    return {name: value for name, value in all_attributes(op) if name not in spelt}
