"""Shows that what a translated printer writes would read back as the same op.

MLIR's own printers may drop an attribute, or rely on a check that is unknown here. So the
op is printed apart, with nothing in its regions, and parsed again.
"""

from __future__ import annotations

from functools import cache
from io import StringIO
from typing import Any

from xdsl.context import Context
from xdsl.ir import Attribute, Block, Operation, TypeAttribute
from xdsl.parser import Parser
from xdsl.printer import Printer

from ..compat import printing
from ..compat.storage import operands_of
from ..compat.twins import package_of
from ..mlir_api.algorithms import same_items
from ..mlir_api.attributes import is_elements
from ..mlir_api.opaque import is_builtin
from ..mlir_api.operations import entry_arguments, types_of
from ..mlir_api.printing import name_of, text_of
from .protocol import Unprintable

_FILLER = ' "hollow.op"() : () -> () '


class _Hollow(Printer):
    """What is large, or of a class that a context may lack, it prints as an alias."""

    def __init__(self) -> None:
        super().__init__(StringIO())
        self.aliases: dict[str, Attribute] = {}

    def print_attribute(self, attribute: Attribute) -> None:
        if is_builtin(attribute) and not is_elements(attribute):
            return super().print_attribute(attribute)
        sigil = "!" if isinstance(attribute, TypeAttribute) else "#"
        self.aliases[name := f"{sigil}alias{len(self.aliases)}"] = attribute
        return self.print_string(name)

    def print_block(
        self,
        block: Block,
        print_block_args: bool = True,
        print_block_terminator: bool = True,
    ) -> None:
        if print_block_args:
            self.print_block_name(block)
            with self.in_parens():
                self.print_list(block.args, self.print_block_argument)
            self.print_string(":")
        if block.first_op is not None:
            self.print_string(_FILLER)


def require_proof(printer: Printer, op: Operation) -> None:
    if isinstance(printer, _Hollow):
        return
    # The verdict is kept with the objects whose identities are its key.
    known: dict[object, tuple[bool, object]] = vars(printer).setdefault(__name__, {})
    parts = (
        *op.operand_types,
        *op.result_types,
        *op.properties.values(),
        *op.attributes.values(),
        *(value.type for region in op.regions for value in entry_arguments(region)),
    )
    names = (*op.properties, *op.attributes, *(r.name_hint for r in op.results))
    operands = operands_of(op)
    sizes = [len(operands), *(len(region.blocks) for region in op.regions)]
    key = (type(op), *map(id, parts), names, *sizes, *map(operands.index, operands))
    if key not in known:
        known[key] = _reads_back(op), parts
    if not known[key][0]:
        raise Unprintable("the custom form would not read back as this op")


@cache
def _context(package: Any) -> Context:
    context: Context = package.new_context(allow_unregistered=True)
    return context


def _reads_back(op: Operation) -> bool:
    hollow = _Hollow()
    names = [name_of(hollow, value)[1:] for value in op.operands]
    with printing.mended(hollow).buffered() as buffer:
        buffer.is_verified = True
        hollow.print_op(op)
    parser = Parser(_context(package_of(type(op))), text_of(hollow))
    parser.attribute_aliases.update(hollow.aliases)
    values = dict(zip(names, Block(arg_types=op.operand_types).args, strict=True))
    parser.ssa_values.update((name, (value,)) for name, value in values.items())
    try:
        read = parser.parse_operation()
    except Exception:
        # Its parser may need what a region holds, such as the types that it yields.
        return -1 < text_of(hollow).find(_FILLER) < parser.pos
    # What a filler stands for may have yielded the results.
    lacks_results = _FILLER in text_of(hollow) and len(read.results) < len(op.results)
    return (
        list(read.operands) == [values[name] for name in names]
        and len(read.successors) == len(op.successors)
        and same_items(_shape(read), _shape(op))
        and (lacks_results or same_items(read.result_types, op.result_types))
    )


def _shape(op: Operation) -> list[object]:
    regions = [
        (r.first_block is None, types_of(entry_arguments(r))) for r in op.regions
    ]
    return [sorted(op.properties.items()), sorted(op.attributes.items()), regions]
