"""Shows that what a translated printer writes would read back as the same op.

MLIR's own printers may drop an attribute, or rely on a check that is unknown here. So the
op is printed apart, with nothing in its regions, and parsed again.
"""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cache
from io import StringIO
from typing import Any

from xdsl.context import Context
from xdsl.ir import Attribute, Block, Operation, TypeAttribute
from xdsl.parser import Parser
from xdsl.printer import Printer

from ..compat import parsing, printing
from ..compat.implicit import no_implicit_builder
from ..compat.storage import operands_of, successors_of, type_of_value
from ..compat.twins import package_of
from ..mlir_api.algorithms import same_items
from ..mlir_api.attributes import is_elements
from ..mlir_api.opaque import is_builtin
from ..mlir_api.operations import entry_arguments, types_of
from .protocol import Unprintable
from .writer import Writer

_FILLER = ' "hollow.op"() : () -> () '


class _Hollow(Printer):
    """What is large, or of a class that a context may lack, it prints as an alias."""

    def __init__(self) -> None:
        super().__init__(StringIO())
        self.aliases: dict[str, Attribute] = {}
        mended = printing.mended(self)
        with mended.buffered() as buffer:
            buffer.is_verified = True
        # It stays, and with it what has been spelt and worked out for each class.
        mended.stream = self._pieces = buffer

    def alone(self, op: Operation, names: dict[int, str]) -> tuple[list[str], str]:
        """The names of its operands, and its text. `names` are those that must stay."""
        self.enter_scope()
        printing.mended(self).value_names.update(names)
        try:
            operands = [*map(self.print_ssa_value, operands_of(op))]
            self._pieces.clear()
            self.print_op(op)
            return operands, "".join(self._pieces)
        finally:
            printing.mended(self).value_names.clear()
            Writer.of(self).set_default(op, "")
            self.exit_scope()

    def print_attribute(self, attribute: Attribute) -> None:
        if is_builtin(attribute) and not is_elements(attribute):
            return super().print_attribute(attribute)
        sigil = "!" if isinstance(attribute, TypeAttribute) else "#"
        self.aliases[name := f"{sigil}alias{id(attribute)}"] = attribute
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


class _Proofs:
    """Those for one printer, which share what they have spelt and read."""

    def __init__(self) -> None:
        # Whether an op reads back, and what its parser would go on to take after it.
        self._verdicts: dict[object, tuple[bool, str]] = {}
        # The classes whose parser makes something of the names of values.
        self._named: set[type[Operation]] = set()
        # Parsers make equal values anew for each op, so those go by their class and text.
        self._keys: dict[int, object] = {}
        self._speller = printing.scratch()
        self._hollow = _Hollow()
        self._held: list[object] = []
        self._read: defaultdict[object, dict[str, Any]] = defaultdict(dict)

    def holds(self, op: Operation, printer: Printer) -> bool:
        spelt = _names(op, printer) if type(op) in self._named else {}
        operands, shape = operands_of(op), [*spelt.values()]
        parts = [*op.properties.values(), *op.attributes.values()]
        parts += map(type_of_value, operands + op.results)
        for region in op.regions:
            parts += types_of(arguments := entry_arguments(region))
            shape.append(f"{len(region.blocks)} {len(arguments)}")
        uses, names = [*map(id, operands)], (*op.properties, "", *op.attributes, *shape)
        key = type(op), *map(self._key, parts), names, *map(uses.index, uses)
        if (verdict := self._verdicts.get(key)) is None:
            was_named, verdict = type(op) in self._named, self._judge(op, spelt)
            if type(op) in self._named and not was_named:
                return self.holds(op, printer)
            self._verdicts[key] = verdict
        if verdict[1]:
            Writer.of(printer).require_clear(re.compile(verdict[1]), op)
        return verdict[0]

    def _key(self, part: Attribute) -> object:
        if (key := self._keys.get(id(part))) is None:
            text = id(part) if is_elements(part) else self._speller.text_of(part)
            key = self._keys[id(part)] = type(part), text
            self._held.append(part)
        return key

    @no_implicit_builder()
    def _judge(self, op: Operation, spelt: dict[int, str]) -> tuple[bool, str]:
        names, text = self._hollow.alone(op, spelt)
        parser = Parser(_context(type(op)), text)
        parser.attribute_aliases = self._hollow.aliases
        parsing.mended(parser).known = self._read
        values = dict(zip(names, Block(arg_types=op.operand_types).args, strict=True))
        parser.ssa_values.update((name, (value,)) for name, value in values.items())
        try:
            read = parser.parse_operation()
        except Exception:
            # Its parser may need what a region holds, such as the types that it yields.
            return -1 < text.find(_FILLER) < parser.pos, ""
        finally:
            if getattr(parser, "has_read_names", False):
                self._named.add(type(op))
        # What a filler stands for may have yielded the results.
        lacks_results = _FILLER in text and len(read.results) < len(op.results)
        scanner = parsing.mended(parser)
        absent = scanner.absent if scanner.absent_at == parser.pos else ()
        is_same = (
            list(operands_of(read)) == [values[name] for name in names]
            and len(successors_of(read)) == len(successors_of(op))
            and _same(_shape(read), _shape(op))
            and (lacks_results or _same(read.result_types, op.result_types))
        )
        return is_same, "|".join(absent)


def require_proof(printer: Printer, op: Operation) -> None:
    if isinstance(printer, _Hollow):
        return
    kept = vars(printer)
    if not (kept.get(__name__) or kept.setdefault(__name__, _Proofs())).holds(
        op, printer
    ):
        raise Unprintable("the custom form would not read back as this op")


def _names(op: Operation, printer: Printer) -> dict[int, str]:
    """As `printer` will write the values of the op's own text, by their ids."""
    arguments = (a for region in op.regions for a in entry_arguments(region))
    values = (*op.results, *operands_of(op), *arguments)
    return {id(v): printing.name_of(printer, v) for v in values}


def _same(first: object, second: object) -> bool:
    return first == second or same_items(first, second)


@cache
def _context(op_class: type[Operation]) -> Context:
    return _context_of(package_of(op_class))


@cache
def _context_of(package: Any) -> Context:
    context: Context = package.new_context(allow_unregistered=True)
    return context


def _shape(op: Operation) -> list[object]:
    regions = [
        (r.first_block is None, types_of(entry_arguments(r))) for r in op.regions
    ]
    return [sorted(op.properties.items()), sorted(op.attributes.items()), regions]
