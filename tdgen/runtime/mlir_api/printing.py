"""MLIR's `AsmPrinter` and `OpAsmPrinter`."""

from collections.abc import Callable, Collection, Iterable, Sequence
from io import StringIO
from itertools import chain, repeat
from typing import Any, TypeVar

from xdsl.dialects.builtin import (
    DenseArrayBase,
    DenseResourceAttr,
    FloatAttr,
    FunctionType,
    IntegerAttr,
    UnitAttr,
    f64,
    i1,
)
from xdsl.ir import (
    Attribute,
    Block,
    BlockArgument,
    Operation,
    OpResult,
    Region,
    SSAValue,
)
from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineConstantExpr,
    AffineDimExpr,
    AffineExpr,
    AffineSymExpr,
)
from xdsl.printer import Printer
from xdsl.traits import IsTerminator

from ..compat import printing
from ..compat.builtin.strings import quoted
from ..compat.storage import successors_of
from ..syntax.pieces import unspelt_attributes
from ..syntax.protocol import Unprintable
from .affine import map_of
from .apfloat import APFloat
from .attributes import is_string, numbers, stored_type, text
from .named import Entry
from .opaque import NULL, ir_name
from .operations import all_operands, entry_arguments, types_of

_T = TypeVar("_T")


def write(printer: Printer, *parts: Any) -> None:
    """A run of `<<`. The items of a list have commas between them."""
    for part in parts:
        # `isinstance` is slow for xDSL's abstract classes.
        if (cls := type(part)) is str:
            if "\n" in part:
                printer.print_string(part)
            else:
                printer.stream.write(part)
        elif cls is OpResult or cls is BlockArgument:
            printer.print_ssa_value(part)
        elif tuple in (bases := cls.__mro__) or list in bases:
            for index, item in enumerate(part):
                write(printer, ", ", item) if index else write(printer, item)
        elif Attribute in bases:
            if part is NULL:
                raise Unprintable("a type or attribute is null")
            printer.print_attribute(part)
        elif SSAValue in bases:
            printer.print_ssa_value(part)
        elif isinstance(part, bool):
            printer.print_string("true" if part else "false")
        elif isinstance(part, int):
            printer.print_string(str(int(part)))
        elif isinstance(part, float):
            printer.print_float(part, f64)
        elif isinstance(part, APFloat):
            printer.print_float(part.value, part.type)
        elif isinstance(part, Block):
            printer.print_block_name(part)
        elif isinstance(part, Iterable):
            print_each(printer, part, lambda item: write(printer, item))
        elif part is None:
            raise Unprintable("a value is absent")
        else:
            printer.print_string(str(part))


def print_each(
    printer: Printer,
    items: Iterable[_T],
    each: Callable[[_T], object],
    mark: str = ", ",
) -> None:
    for index, item in enumerate(items):
        if index:
            printer.print_string(mark)
        each(item)


def text_stream(start: str = "") -> Printer:
    (stream := StringIO()).write(start)
    return Printer(stream)


def text_of(printer: Printer) -> str:
    stream: Any = printer.stream
    return str(stream.getvalue())


def set_text(printer: Printer, text: str) -> None:
    printer.stream = text_stream(text).stream


class Separator:
    """`llvm::ListSeparator`, which is written as nothing the first time."""

    def __init__(self, mark: str) -> None:
        self._marks = chain([""], repeat(mark))

    def __str__(self) -> str:
        return next(self._marks)


def escaped(string: str) -> str:
    return quoted(string)[1:-1]


def _captured(printer: Printer, print: Callable[[_T], object], subject: _T) -> str:
    with printing.mended(printer).buffered() as pieces:
        start = len(pieces)
        print(subject)
        captured = "".join(pieces[start:])
        del pieces[start:]
    return captured


def name_of(printer: Printer, value: SSAValue) -> str:
    return _captured(printer, printer.print_ssa_value, value)


def print_without_results(printer: Printer, op: Operation) -> None:
    whole = _captured(printer, printer.print_op, op)
    printer.print_string(whole.partition(" = ")[2] if op.results else whole, indent=0)


def print_symbol_name(printer: Printer, name: str) -> None:
    printer.print_symbol_name(name)


def print_shape(printer: Printer, sizes: Sequence[int]) -> None:
    printer.print_dimension_list(sizes) if sizes else printer.print_string("[]")


# Types and attributes.


def print_result_types(
    printer: Printer, types: Sequence[Attribute], is_optional: bool = False
) -> None:
    if len(types) == 1 and not isinstance(types[0], FunctionType):
        write(printer, " -> ", types[0])
    elif types or not is_optional:
        write(printer, " -> (", types, ")")


def print_parameters(printer: Printer, value: Any) -> None:
    """What follows the mnemonic of a generated class."""
    value.print_parameters(printer)


def print_stripped(printer: Printer, value: Any) -> None:
    if type(value) is DenseArrayBase:
        items = numbers(value)
        write(
            printer, "[", map(bool, items) if stored_type(value) == i1 else items, "]"
        )
    elif hasattr(value, "print_stripped"):
        value.print_stripped(printer)
    else:
        write(printer, value)


def print_without_type(printer: Printer, value: Any) -> None:
    if isinstance(value, IntegerAttr):
        printer.print_int(value.value.data, value.type)
    elif isinstance(value, FloatAttr):
        printer.print_float(value.value.data, value.type)
    elif is_string(value):
        printer.print_string_literal(text(value))
    elif isinstance(value, DenseResourceAttr):
        printer.print_string("dense_resource<")
        printer.print_resource_handle("builtin", value.resource_handle.data)
        printer.print_string(">")
    elif hasattr(value, "print_without_type"):
        value.print_without_type(printer)
    else:
        write(printer, value)


def print_entry(printer: Printer, name: str, value: Attribute) -> None:
    printer.print_identifier_or_string_literal(name)
    if not isinstance(value, UnitAttr):
        write(printer, " = ", value)


def print_attributes(
    printer: Printer,
    entries: Iterable[Entry],
    elided: Collection[str] = (),
    lead: str = " ",
) -> None:
    if kept := {name: value for name, value in entries if name not in elided}:
        printer.print_string(lead)
        printer.print_attr_dict(kept)


def print_location(printer: Printer, location: Attribute) -> None:
    if printer.print_debuginfo:
        write(printer, " ", location)


# The parts of an op.


def print_target(printer: Printer, block: Block, values: Sequence[SSAValue]) -> None:
    printer.print_block_name(block)
    if values:
        write(printer, "(", values, " : ", types_of(values), ")")


def print_argument(
    printer: Printer,
    argument: BlockArgument,
    entries: Iterable[Entry],
    omits_type: bool,
) -> None:
    printer.print_ssa_value(argument)
    if not omits_type:
        write(printer, ": ", argument.type)
    print_attributes(printer, entries)
    printing.print_location(printer, argument)


def shadow(printer: Printer, region: Region, names: Sequence[SSAValue]) -> None:
    for argument, named in zip(entry_arguments(region), names, strict=True):
        name_of(printer, named)
        printing.name_like(printer, argument, named)


def print_region(
    printer: Printer,
    region: Region,
    has_arguments: bool = True,
    has_terminators: bool = True,
    has_empty_block: bool = False,
) -> None:
    """A parser can only supply a terminator that has nothing of its own."""
    block = None if has_terminators else region.first_block
    while block is not None:
        last, block = block.last_op, block.next_block
        if last and last.has_trait(IsTerminator, value_if_unregistered=False):
            is_bare = not (
                all_operands(last) or _has_entries(last) or successors_of(last)
            )
            blocks = (each for region in last.regions for each in region.blocks)
            if not is_bare or any(b.first_op or b.args or b.next_block for b in blocks):
                raise Unprintable("the terminator would be left out")
    if not has_arguments:
        _borrow_names(printer, region)
    printer.print_region(region, has_arguments, has_empty_block, has_terminators)


def _has_entries(op: Operation) -> bool:
    """Other than the defaults that a new op gets."""
    is_generated = op.properties and hasattr(op, "_layout")
    return bool(
        op.attributes or (unspelt_attributes(op) if is_generated else op.properties)
    )


def _borrow_names(printer: Printer, region: Region) -> None:
    """MLIR names the arguments of an op's regions alike, so one list may declare all."""
    own = entry_arguments(region)
    named = printing.mended(printer).value_names
    if not [a for a in own if id(a) not in named and a.first_use]:
        return
    for sibling in region.parent.regions if region.parent else ():
        names = entry_arguments(sibling)
        if len(names) == len(own) and all(printing.is_named(printer, a) for a in names):
            return shadow(printer, region, names)
    raise Unprintable("the arguments of a region would be left out")


def print_generic(printer: Printer, op: Operation, has_name: bool) -> None:
    if not has_name:
        raise Unprintable("the op asks for its generic form")
    printer.print_string_literal(op.name)
    printer.print_op_with_default_format(op)


def print_expr_of_values(
    printer: Printer,
    expr: AffineExpr,
    dims: Sequence[SSAValue],
    symbols: Sequence[SSAValue],
) -> None:
    def parts(expr: AffineExpr, is_factor: bool) -> list[object]:
        if isinstance(expr, AffineDimExpr):
            return [dims[expr.position]]
        if isinstance(expr, AffineSymExpr):
            return ["symbol(", symbols[expr.position], ")"]
        if isinstance(expr, AffineConstantExpr):
            return [expr.value]
        assert isinstance(expr, AffineBinaryOpExpr)
        is_sum, right = expr.kind is AffineBinaryOpKind.Add, expr.rhs
        mark = f" {expr.kind.get_token()} "
        if is_sum and isinstance(right, AffineConstantExpr) and right.value < 0:
            mark, right = " - ", AffineConstantExpr(-right.value)
        is_nested = isinstance(right, AffineBinaryOpExpr) and right.kind is expr.kind
        whole = [
            *parts(expr.lhs, not is_sum),
            mark,
            *parts(right, is_nested or not is_sum),
        ]
        return ["(", *whole, ")"] if is_factor else whole

    write(printer, *parts(expr, False))


def print_map_of_values(
    printer: Printer, attribute: Attribute, values: Sequence[SSAValue]
) -> None:
    found = map_of(attribute)
    dims, symbols = values[: found.num_dims], values[found.num_dims :]
    print_each(
        printer,
        found.results,
        lambda e: print_expr_of_values(printer, e, dims, symbols),
    )


def print_defined(printer: Printer, dialect: str, known: str, value: Attribute) -> bool:
    """Its mnemonic and what follows, if that is among those `known` in `!d` or `#d`."""
    home, _, mnemonic = ir_name(value).partition(".")
    if is_known := home == dialect and mnemonic in known.split():
        printer.print_string(mnemonic)
        print_parameters(printer, value)
    return is_known
